package dev.lowtide.tests.explain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.tests.Cli;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Finding one's way in the page: work-items, addresses, the filter, zoom and the keyboard. */
class ExplainControlsTest {
  @TempDir static Path folder;

  private static Path page;

  @BeforeAll
  static void explainALoop() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("sum.ll"),
            """
            define amdgpu_kernel void @sum(ptr addrspace(1) %data, i32 %n) {
            entry:
              %i = call i32 @llvm.amdgcn.workitem.id.x()
              %at = getelementptr i32, ptr addrspace(1) %data, i32 %i
              %x = load i32, ptr addrspace(1) %at
              %small = icmp slt i32 %x, %n
              br i1 %small, label %loop, label %done
            loop:
              %k = phi i32 [ %x, %entry ], [ %next, %loop ]
              %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
              %rest = srem i32 %k, %n
              %more = add i32 %sum, %rest
              %next = add i32 %k, 1
              %again = icmp slt i32 %next, %n
              br i1 %again, label %loop, label %done
            done:
              %result = phi i32 [ %x, %entry ], [ %more, %loop ]
              store i32 %result, ptr addrspace(1) %at
              ret void
            }
            declare i32 @llvm.amdgcn.workitem.id.x()
            """);
    page = folder.resolve("page.html");
    Cli.run(
            List.of("explain", file, "--target", "r600", "-o", page),
            List.of("--rules", Project.file("examples/rules/WrongRemainder.java")),
            List.of("--global", 4, "--arg", "buffer int[4] 7 8 2 9", "--arg", "int 5"))
        .expect(0);
  }

  @Test
  void offersEveryWorkItemAndKeepsTheChoiceInTheAddress() throws IOException {
    String loaded =
        "seen.loaded = texts('.node').find(text => text.includes('global bytes')).split('= ').pop();";
    var first =
        new Browser(
            page,
            "#phase=build",
            """
            seen.items = texts('#work-item option');
            enter('#work-item', '3', 'change');
            seen.address = location.hash;
            """
                + loaded);
    assertEquals(List.of("2 (wrong)", "0", "1", "3"), first.list("items"));
    assertEquals("9", first.text("loaded"));
    assertEquals("9", new Browser(page, first.text("address"), loaded).text("loaded"));
  }

  @Test
  void phisAndComparisonsLeadToTheirLines() throws IOException {
    var browser =
        new Browser(
            page,
            "#phase=build",
            """
            seen.phis = data.nodes.filter(node => node.name === 'phi').map(node => {
              click('#t' + node.id, '');
              return texts('#ir .related')[0].split(' =')[0];
            });
            click('#assembly .line', 'PRED_SET');
            seen.line = texts('#ir .related');
            seen.rules = texts('#inspector .rule').join();
            seen.address = location.hash;
            """);
    // The third carries %more out of the loop.
    assertEquals(List.of("%k", "%sum", "%more", "%result"), browser.list("phis"));
    assertEquals(List.of("%small = icmp slt i32 %x, %n"), browser.list("line"));
    assertTrue(browser.text("rules").contains("r600.select-cc-set"), browser.text("rules"));
    var back =
        new Browser(page, browser.text("address"), "seen.chosen = texts('#assembly .selected');");
    assertLinesMatch(List.of("PRED_SET.*"), back.list("chosen"));
  }

  @Test
  void theInspectorAndTheExtentBelongToTheStepInView() throws IOException {
    var browser =
        new Browser(
            page,
            "",
            """
            seen.usual = one('#extent').textContent;
            click('#more', '');
            seen.more = one('#extent').textContent;
            press('ArrowRight');
            press('ArrowLeft');
            seen.again = one('#extent').textContent;
            seen.absent = texts('#phases button').flatMap(phase => {
              click('#phases button', phase);
              const shown = one('#inspector').textContent.match(/Node(t\\d+)/)[1];
              return one('#' + shown) ? [] : [shown];
            });
            """);
    assertNotEquals(browser.text("usual"), browser.text("more"));
    assertEquals(browser.text("usual"), browser.text("again"));
    assertEquals(List.of(), browser.list("absent"));
  }

  @Test
  void theFilterIgnoresCaseAndKnowsNodes() throws IOException {
    var browser =
        new Browser(
            page,
            "",
            """
            const found = text => (enter('#filter', text, 'input'), texts('.frame').join());
            seen.rule = found('WRONG-rem');
            seen.node = found('Signed-Remainder');
            seen.none = found('zebra') + one('#matches').textContent;
            """);
    assertTrue(browser.text("rule").matches("\\d+example.wrong-remainder"), browser.text("rule"));
    assertTrue(browser.text("node").contains("example.wrong-remainder"), browser.text("node"));
    assertEquals("No rule or node matches “zebra”.", browser.text("none"));
  }

  @Test
  void allIsReadableAndInReachOfTheKeys() throws IOException {
    var browser =
        new Browser(
            page,
            "",
            """
            const card = one('#card'), height = () => one('.node text').getBoundingClientRect().height;
            seen.cutOff = card.scrollHeight > card.clientHeight || card.scrollWidth > card.clientWidth;
            click('#phases button', 'combine-legal');
            seen.readable = height() >= 10;
            const before = height();
            click('#zoom-in', '');
            seen.zoomed = height() > before;
            const width = one('nav').offsetWidth;
            pressIn('.splitter', 'ArrowRight');
            seen.resized = one('nav').offsetWidth > width;
            pressIn('#ir', 'End');
            pressIn('#ir', 'Home');
            pressIn('#ir', 'ArrowDown');
            seen.line = texts('#ir .selected');
            pressIn('#graph', 'ArrowDown');
            seen.nodes = texts('.node.selected').length;
            """);
    assertEquals("false", browser.text("cutOff"));
    for (String fact : List.of("readable", "zoomed", "resized")) {
      assertEquals("true", browser.text(fact), fact);
    }
    assertLinesMatch(List.of("%i = call .*"), browser.list("line"));
    assertEquals("1", browser.text("nodes"));
  }

  /** A browser sends the double click only if the node is still there after the first click. */
  @Test
  void aDoubleClickClosesInOnANode() throws IOException {
    var browser =
        new Browser(
            page,
            "#phase=build",
            """
            for (let i = 0; i < 6; i++) press('-');
            const far = camera.scale, node = one('.node');
            for (const kind of ['click', 'click', 'dblclick']) node.dispatchEvent(new MouseEvent(kind, {bubbles: true}));
            seen.closer = camera.scale > 2 * far;
            seen.selected = one('.node.selected').dataset.id === node.dataset.id;
            """);
    assertEquals("true", browser.text("closer"));
    assertEquals("true", browser.text("selected"));
  }
}
