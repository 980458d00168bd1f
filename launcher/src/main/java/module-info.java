/** The command line, and the OpenCL driver. */
module dev.lowtide.launcher {
  requires com.google.gson;
  requires dev.lowtide.language;
  requires info.picocli;
  requires java.management;
  requires java.xml;
  requires static org.jspecify;

  opens dev.lowtide.launcher to
      info.picocli;
}
