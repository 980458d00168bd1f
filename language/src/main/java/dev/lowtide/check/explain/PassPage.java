package dev.lowtide.check.explain;

import dev.lowtide.check.Finding;
import dev.lowtide.check.WrongPass;
import dev.lowtide.run.Build;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The page for llc's code: the verdict, and the program before and after the wrong pass. */
public final class PassPage {
  private PassPage() {}

  /** With no pass to blame, the page has only the IR that llc was given. */
  public static String of(Build build, String kernel, Finding finding, String detail) {
    WrongPass pass = finding.pass();
    String panes =
        pass == null
            ? pane("Input", build.irText(), build.irText(), "del")
            : pane("Before " + pass.name(), pass.before(), pass.after(), "del")
                + pane("After " + pass.name(), pass.after(), pass.before(), "ins");
    return Page.fill(
        "pass.html",
        Map.of(
            "kernel",
            escaped(kernel),
            "subject",
            escaped(build.name() + ", " + build.gpu().id()),
            "verdict",
            finding.verdict().id(),
            "detail",
            escaped(detail),
            "panes",
            panes));
  }

  /** The lines that the other text lacks are put in the element {@code mark}. */
  private static String pane(String title, String text, String other, String mark) {
    Set<String> common = other.lines().collect(Collectors.toSet());
    return text.lines()
        .map(
            line ->
                common.contains(line)
                    ? escaped(line)
                    : "<" + mark + ">" + escaped(line) + "</" + mark + ">")
        .collect(
            Collectors.joining(
                "\n",
                "<section><h2>" + escaped(title) + "</h2><pre tabindex=\"0\">",
                "</pre></section>\n"));
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
