package dev.lowtide.tests.explain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.tests.Cli;
import dev.lowtide.tests.OutsideTools;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The page, in a browser. */
class ExplainPageTest {
  @TempDir Path folder;

  private Path explain(Object... arguments) {
    Path page = folder.resolve("page.html");
    Cli.run("explain", List.of(arguments), "-o", page).expect(0);
    return page;
  }

  @Test
  void opensAtTheWrongRewriteInTheWorkItemThatShowsIt() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("rest.ll"),
            """
        define amdgpu_kernel void @rest(ptr addrspace(1) %data, i32 %y) {
          %i = call i32 @llvm.amdgcn.workitem.id.x()
          %at = getelementptr i32, ptr addrspace(1) %data, i32 %i
          %x = load i32, ptr addrspace(1) %at
          %r = srem i32 %x, %y
          store i32 %r, ptr addrspace(1) %at
          ret void
        }
        declare i32 @llvm.amdgcn.workitem.id.x()
        """);
    Path page =
        explain(
            file,
            "--rules",
            Project.file("examples/rules/WrongRemainder.java"),
            "--global",
            3,
            "--arg",
            "buffer int[3] 0 0 23",
            "--arg",
            "int 5");
    var browser =
        new Browser(
            page,
            "",
            """
        seen.card = texts('#verdict, #work-item :checked, #rule, #identity, .frame.wrong.current');
        seen.before = texts('.node.removed .name, .node.removed .value');
        seen.after = texts('.node.added.subject .value');
        seen.rewired = texts('.node.rewired .name');
        seen.line = texts('#ir .related');
        press('ArrowRight');
        seen.next = texts('.frame.wrong.current');
        press('ArrowLeft');
        seen.back = one('#rule').textContent;
        """);
    assertLinesMatch(
        List.of(
            "mismatch",
            "2 (wrong)",
            "\\d+example.wrong-remainder",
            "example.wrong-remainder",
            "x % y = .*"),
        browser.list("card"));
    assertEquals(List.of("signed-remainder", "= 3"), browser.list("before"));
    // The rule computes 23 - 23 % 5 * 5.
    assertEquals(List.of("= 8"), browser.list("after"));
    assertEquals(List.of("store"), browser.list("rewired"));
    assertEquals(List.of("%r = srem i32 %x, %y"), browser.list("line"));
    assertEquals(List.of(), browser.list("next"));
    assertEquals("example.wrong-remainder", browser.text("back"));
  }

  @ParameterizedTest
  @CsvSource({"si, v_rcp, buffer_store", "r600, RECIP, MEM_RAT"})
  void tracesAnInstructionToItsRulesAndLines(String target, String reciprocal, String store)
      throws IOException {
    OutsideTools.requireOpenCl();
    Path file =
        Files.writeString(
            folder.resolve("share.cl"),
            """
        kernel void share(global uint *out, uint total) {
          local uint parts[4];
          uint i = get_local_id(0);
          parts[i] = total / (uint) (get_global_id(0) + 1);
          barrier(CLK_LOCAL_MEM_FENCE);
          out[get_global_id(0)] = parts[3 - i];
        }
        """);
    Path page =
        explain(
            file,
            "--target",
            target,
            "--global",
            8,
            "--local",
            4,
            "--arg",
            "buffer uint[8] repeat 0",
            "--arg",
            "uint 840",
            "--work-item",
            4,
            "--work-item",
            1);
    var browser =
        new Browser(
            page,
            "",
            """
        const values = name => texts('.node').filter(text => text.includes(name)).map(text => text.split('= ').pop());
        seen.first = [...values('unsigned-divide'), ...values('local bytes, align 4').slice(-1)];
        enter('#work-item', '1', 'change');
        seen.second = [...values('unsigned-divide'), ...values('local bytes, align 4').slice(-1)];
        click('#assembly .line', '%s');
        seen.rules = texts('#inspector .rule');
        seen.lines = texts('#source .related, #ir .related');
        seen.selected = texts('.node.selected .name');
        click('#assembly .line', '%s');
        seen.stored = texts('#source .related, #ir .related');
        click('#source .line', 'total /');
        seen.instructions = texts('#assembly .related').join();
        """
                .formatted(reciprocal, store));
    assertEquals(List.of("168", "105"), browser.list("first"));
    assertEquals(List.of("420", "280"), browser.list("second"));
    assertTrue(
        browser.list("rules").toString().contains("amdgpu.divide-by-reciprocal"),
        browser.list("rules").toString());
    assertLinesMatch(
        List.of("parts.i. = total / .*", "%\\w+ = udiv i32 .*"), browser.list("lines"));
    assertEquals(List.of("estimate"), browser.list("selected"));
    assertLinesMatch(List.of("out.*", "store i32 .*addrspace.1.*"), browser.list("stored"));
    assertTrue(browser.text("instructions").contains(reciprocal));
    assertFalse(browser.text("instructions").contains(store));
  }

  @Test
  void endsWhereRulesLoop() throws IOException {
    Path rules =
        Files.writeString(
            folder.resolve("Loop.java"),
            """
        import dev.lowtide.rules.*;
        class Loop {
          @Combine(name = "there", on = Op.SREM, identity = "") static Term f(Term t) { return t.operand(0).apply(Op.SUB, t.operand(1)); }
          @Combine(name = "back", on = Op.SUB, identity = "") static Term g(Term t) { return t.operand(0).apply(Op.SREM, t.operand(1)); }
        }
        """);
    var browser =
        new Browser(
            explain(Project.file("examples/rules/remainder.ll"), "--rules", rules),
            "",
            """
        seen.card = texts('#verdict, #rule, #finding');
        press('ArrowLeft');
        const last = one('#rule').textContent;
        press('ArrowLeft');
        seen.rules = [last, one('#rule').textContent].sort();
        """);
    assertLinesMatch(
        List.of("compiler-failed", "DAG after combine", ".*for ever: back, there"),
        browser.list("card"));
    assertEquals(List.of("back", "there"), browser.list("rules"));
  }

  @Test
  void namesStayText() throws IOException {
    String name = "</script><img src=x onerror=errors.push(1)><!--<script>{{data}}$1";
    Path file =
        Files.writeString(
            folder.resolve("<b>.ll"),
            "; "
                + name
                + " \u2028\\\ndefine amdgpu_kernel void @\""
                + name
                + "\"() {\n  ret void\n}\n");
    var browser =
        new Browser(
            explain(file),
            "",
            """
        seen.kernel = one('#kernel').textContent;
        seen.comment = one('#ir .line').textContent;
        seen.markup = texts('img, b, [src], [href^=http]');
        """);
    assertEquals(name, browser.text("kernel"));
    assertEquals("; " + name + " \u2028\\", browser.text("comment"));
    assertEquals(List.of(), browser.list("markup"));
  }

  @Test
  void drawsOnlyAPartOfTwoThousandRewrites() throws IOException {
    StringBuilder text = new StringBuilder();

    for (int n = 0; n < 1000; n++) {
      text.append(
          "  %%y%d = mul i16 %%x%d, %%x%d\n  %%x%d = xor i16 %%y%d, %d\n"
              .formatted(n, n, n, n + 1, n, 31 * n + 1));
    }
    Path file =
        Files.writeString(
            folder.resolve("chain.ll"),
            "define amdgpu_kernel void @chain(ptr addrspace(1) %out, i16 %x0) {\n"
                + text
                + "  store i16 %x1000, ptr addrspace(1) %out\n  ret void\n}\n");
    Path page = explain(file, "--target", "r600", "--arg", "buffer short[1] 0", "--arg", "short 3");
    assertTrue(Files.size(page) < 4 << 20);
    var browser =
        new Browser(
            page,
            "#step=2000",
            """
        seen.position = one('#position').textContent;
        seen.changed = texts('.node.removed').length;
        click('#phases button', 'combine-legal');
        seen.extent = one('#extent').textContent;
        seen.elements = document.querySelectorAll('.node, .frame').length;
        """);
    assertTrue(browser.text("position").startsWith("Rewrite 2000 of "), browser.text("position"));
    assertTrue(Integer.parseInt(browser.text("changed")) > 0);
    assertTrue(browser.text("extent").matches("120 of \\d{4} nodes"), browser.text("extent"));
    assertTrue(Integer.parseInt(browser.text("elements")) < 200);
  }
}
