/** The command line. */
module dev.lowtide.launcher {
  requires com.google.gson;
  requires dev.lowtide.language;
  requires info.picocli;
  requires static org.jspecify;

  opens dev.lowtide.launcher to
      info.picocli;
}
