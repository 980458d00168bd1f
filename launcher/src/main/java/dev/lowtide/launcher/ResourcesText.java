package dev.lowtide.launcher;

import com.google.gson.JsonObject;
import dev.lowtide.api.KernelResources;
import dev.lowtide.api.Target;
import java.nio.file.Path;

/** What {@code compile --stats} prints of a kernel. */
final class ResourcesText {
  private ResourcesText() {}

  static String line(Path file, KernelResources used, Target target) {
    String registers =
        target == Target.SI
            ? used.scalarRegisters() + " SGPRs, " + used.vectorRegisters() + " VGPRs"
            : used.vectorRegisters() + " GPRs";
    return "%s: %s: %s, %d spills; bytes of local memory %d, of scratch %d, of code %d; %d waves on a compute unit"
        .formatted(
            file,
            used.kernel(),
            registers,
            used.spills(),
            used.localBytes(),
            used.scratchBytes(),
            used.codeBytes(),
            used.waves());
  }

  static String json(Path file, KernelResources used) {
    var record = new JsonObject();
    record.addProperty("file", file.toString());
    record.addProperty("name", used.kernel());
    record.addProperty("scalar_registers", used.scalarRegisters());
    record.addProperty("vector_registers", used.vectorRegisters());
    record.addProperty("spills", used.spills());
    record.addProperty("local_bytes", used.localBytes());
    record.addProperty("scratch_bytes", used.scratchBytes());
    record.addProperty("code_bytes", used.codeBytes());
    record.addProperty("waves", used.waves());
    return record.toString();
  }
}
