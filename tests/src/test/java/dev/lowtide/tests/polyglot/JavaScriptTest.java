package dev.lowtide.tests.polyglot;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Launches from GraalJS. */
class JavaScriptTest {
  private static Context context;

  @BeforeAll
  static void start() {
    context = Kernels.context("js", "lowtide").build();
    context.getBindings("js").putMember("all", context.eval(Kernels.ALL));
    context.getBindings("js").putMember("saxpyText", Kernels.saxpy().getCharacters().toString());
    context.eval("js", "var {saxpy} = Polyglot.eval('lowtide', saxpyText)");
  }

  @AfterAll
  static void stop() {
    context.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      let y = new Float32Array([1, 1, 1, 1]); saxpy(4, 4)(y, Float32Array.of(1, 2, 3, 4), 2, 4); return y | 3,5,7,9
      let y = [1, 1, 1]; saxpy([3])(y, [1, 2.5, 3], 0.5, 3); return y | 1.5,2.25,2.5
      let a = new Uint32Array(2); all.add(2)(a.buffer, Int32Array.of(1, -2), 1); return a | 2,4294967295
      let a = Int32Array.of(1, 2, 3, 4); all.add(1)(a.subarray(2), a.subarray(1, 2), 10); return a | 1,2,12,4
      let a = Int32Array.of(1, 2); all.add(2)(a, a.subarray(0), 10); return a | 11,12
      let a = new Uint8Array(13); all.add(3)(new DataView(a.buffer, 1), [1, 2, 3], 256); return a | 0,1,1,0,0,2,1,0,0,3,1,0,0
      let a = new Int32Array(2); all.alias(1)(a, a); return a | 5,5
      let a = [0, 0]; all.alias(1)(a, a); return a | 5,5
      let a = new BigInt64Array(5); all.values(1)(a, -1, 2n ** 63n, [0, 0], Int32Array.of(6, 0), 8, undefined); return a | 255,-9223372036854775808,0,6,1
      let a = new Int32Array(4); all.rows([2, 2], [2, 1])(a); return a | 0,0,1,1
      let a = Int32Array.of(7); try { all.add(2)(a, [1, 2], 1) } catch (e) { return [a, /work-item .1/.test(e.message)] } | 7,true
      let a = Object.freeze([1]); try { all.add(1)(a, [5], 1) } catch (e) { return [a, /read-only/.test(e.message)] } | 1,true
      try { saxpy(1)(new Float64Array(1), [1], 1, 1) } catch (e) { return /points to float/.test(e.message) } | true
      let a = new Int32Array(3); try { all.add(2)(a.subarray(1), a, 1) } catch (e) { return [a, /overlaps/.test(e.message)] } | 0,0,0,true
      let b = all.$buffer(Int32Array.of(1, 2)); all.add(2)(b, b, 10); all.add(2)(b, b, 100); return b.read(new Int32Array(2)) | 111,112
      let b = all.$buffer(16); b.write(Float32Array.of(1, 2)); saxpy(2)(b, [10, 20], 2, 2); return new Float32Array(b) | 21,42,0,0
      let b = all.$buffer(8); new Int32Array(b)[1] = 5; let a = [0, 0]; all.add(2)(a, b, 1); return a | 1,6
      try { all.$buffer([1, 2]) } catch (e) { return /array of a fixed type/.test(e.message) } | true
      return Object.keys(all) | add,endless,alias,values,rows
      return [all.$check('add').verdict, all.$assembly().includes('s_endpgm'), new Uint8Array(all.$object())[1]] | match,true,69
      """)
  void evaluates(String program, String expected) {
    assertEquals(expected, context.eval("js", "String((() => {" + program + "})())").asString());
  }
}
