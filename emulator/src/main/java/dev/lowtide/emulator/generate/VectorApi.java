package dev.lowtide.emulator.generate;

import java.lang.reflect.Method;
import java.nio.ByteOrder;
import jdk.incubator.vector.IntVector;

/**
 * Finds the Vector API, which is a module that a JVM has only if asked.
 *
 * <p>Asking with {@code --add-modules} prints a warning, and makes every start slower. So the start
 * script instead exports the JDK's module loader to this module, which calls it once code is hot.
 */
public final class VectorApi {
  private static final String MODULE = "jdk.incubator.vector";
  private static final String LOADER = "jdk.internal.module";

  /** Held apart, so that nothing is loaded until it is wanted. */
  private static final class Found {
    static final boolean IS_USABLE =
        load()
            && width() >= 4
            && width() <= 16
            && ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN;
  }

  private VectorApi() {}

  public static boolean isUsable() {
    return Found.IS_USABLE;
  }

  /** How many ints a vector has. */
  static int width() {
    return IntVector.SPECIES_PREFERRED.length();
  }

  private static boolean load() {
    Module own = VectorApi.class.getModule();
    Module found = ModuleLayer.boot().findModule(MODULE).orElse(null);
    if (found == null && Object.class.getModule().isExported(LOADER, own)) {
      try {
        Method loader = Class.forName(LOADER + ".Modules").getMethod("loadModule", String.class);
        found = (Module) loader.invoke(null, MODULE);
      } catch (ReflectiveOperationException e) {
        return false;
      }
    }
    if (found != null) {
      own.addReads(found);
    }
    return found != null;
  }
}
