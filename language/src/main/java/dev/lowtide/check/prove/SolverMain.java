package dev.lowtide.check.prove;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;

/**
 * The process in which cvc5 runs. Each line of its input is a script in SMT-LIB, and is answered by
 * a line with all that the script prints. It ends with its input.
 *
 * <p>cvc5's jar is no module, and only this process has it, so it is called by reflection.
 */
public final class SolverMain {
  static final String READY = "ready";

  private SolverMain() {}

  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    try {
      run("");
    } catch (ReflectiveOperationException | LinkageError e) {
      System.out.println(e.getCause() == null ? e : e.getCause());
      return;
    }
    System.out.println(READY);
    var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String script = input.readLine(); script != null; script = input.readLine()) {
      String output;
      try {
        output = run(script);
      } catch (InvocationTargetException e) {
        output = "error " + e.getCause();
      }
      System.out.println(output.replace('\n', ' '));
    }
  }

  private static String run(String script) throws ReflectiveOperationException {
    Class<?> managers = type("TermManager");
    Class<?> solvers = type("Solver");
    Class<?> tables = type("SymbolManager");
    Class<?> parsers = type("InputParser");
    Class<?> commands = type("Command");
    Class<?> languages = type("modes.InputLanguage");
    try {
      Object manager = managers.getConstructor().newInstance();
      Object solver = solvers.getConstructor(managers).newInstance(manager);
      Object symbols = tables.getConstructor(managers).newInstance(manager);
      Object parser = parsers.getConstructor(solvers, tables).newInstance(solver, symbols);
      parsers
          .getMethod("setStringInput", languages, String.class, String.class)
          .invoke(parser, languages.getField("SMT_LIB_2_6").get(null), script, "query");
      var output = new StringBuilder();
      while (true) {
        Object command = parsers.getMethod("nextCommand").invoke(parser);
        if ((Boolean) commands.getMethod("isNull").invoke(command)) {
          return output.toString();
        }
        output.append(
            commands.getMethod("invoke", solvers, tables).invoke(command, solver, symbols));
      }
    } finally {
      type("Context").getMethod("deletePointers").invoke(null);
    }
  }

  private static Class<?> type(String name) throws ClassNotFoundException {
    return Class.forName("io.github.cvc5." + name);
  }
}
