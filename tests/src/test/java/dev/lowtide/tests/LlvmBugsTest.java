package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The examples of LLVM's faults still show them, and are right with our compiler. */
class LlvmBugsTest {
  private static final Path FOLDER = Project.file("examples/llvm-bugs");

  @Test
  void ourCodeIsRight() {
    Cli.run("test", FOLDER).expect(0);
    Cli.run("check", FOLDER).expect(0);
  }

  @ParameterizedTest
  @CsvSource({
    "boolean_after_divergent_loop, mismatch, mismatch",
    "bfloat_not_rounded, mismatch, mismatch",
    "inreg_argument_lost, mismatch, mismatch",
    "or_with_all_ones, mismatch, mismatch",
    "freeze_of_half, compiler-failed, match",
    "half_sum_not_rounded, mismatch, mismatch",
    "r600_ctlz_of_i16, mismatch, mismatch",
    "r600_select_flushes_denormal, mismatch, mismatch",
    "r600_sitofp_of_i64, mismatch, mismatch",
    "udiv_of_sign_extended, mismatch, match",
    "sdiv_of_sign_extended, mismatch, mismatch",
    "fptoui_to_i1, mismatch, mismatch",
    "double_ceil_loses_sign, mismatch, mismatch",
    "double_floor_not_whole, mismatch, mismatch",
    "half_select_changes_nan, mismatch, mismatch",
    "select_loses_zero_sign, mismatch, mismatch",
    "select_on_unordered_equal, match, mismatch",
    "phi_after_switch, match, mismatch",
    "irreducible_loop_never_ends, compiler-failed, mismatch",
    "guarded_ctlz_of_i64, compiler-failed, compiler-failed",
    "multiply_of_three_i24, compiler-failed, compiler-failed",
    "odd_vector_across_blocks, compiler-failed, compiler-failed",
    "field_extract_dropped, mismatch, mismatch",
    "field_of_full_width, mismatch, match",
    "frem_is_inexact, mismatch, match",
    "guarded_ctlz_of_i8, mismatch, mismatch",
    "guarded_cttz_of_zero, mismatch, mismatch",
    "half_pair_atomic_never_ends, mismatch, mismatch",
    "insert_at_both_indices, match, mismatch",
    "misaligned_vector_load, mismatch, mismatch",
    "median_formed_over_nan, mismatch, mismatch",
    "negated_legacy_product, mismatch, mismatch",
    "negated_median_of_nan, mismatch, mismatch",
    "poison_spreads_to_next_element, mismatch, mismatch",
    "stack_index_wraps, mismatch, mismatch",
    "bfloat_move_changes_nan, mismatch, mismatch",
    "median_becomes_clamp, mismatch, mismatch",
    "append_in_callee_keeps_m0, mismatch, mismatch",
    "kill_in_endless_loop, mismatch, mismatch",
    "r600_zero_table_outside_text, mismatch, mismatch",
    "r600_byref_argument, mismatch, mismatch",
    "r600_poison_spreads_in_memory, mismatch, mismatch",
    "r600_zeroext_argument, mismatch, mismatch",
    "r600_division_is_inexact, mismatch, mismatch",
    "r600_indexed_write, mismatch, mismatch",
    "r600_loop_left_early, mismatch, mismatch",
    "r600_private_byte_stores, mismatch, mismatch",
    "sdiv_of_narrow, mismatch, mismatch",
    "udiv_of_24_bits, mismatch, mismatch",
    "half_difference_of_zeros, mismatch, mismatch",
    "argument_element_by_lane, mismatch, match",
    "constant_after_divergent_loop, mismatch, match",
    "loop_counter_becomes_poison, match, mismatch",
    "r600_udiv_of_sign_extended, mismatch, mismatch",
    "r600_negative_zero_constant, mismatch, mismatch",
    "r600_vector_copy_overlaps, mismatch, mismatch",
    "r600_indexed_vector_not_set, mismatch, mismatch",
    "r600_misaligned_private_load, mismatch, mismatch",
    "r600_stack_over_shader_input, mismatch, mismatch",
    "r600_store_of_inserted_vector, mismatch, match",
    "r600_vector_of_i48, mismatch, mismatch",
    "r600_fetch_after_branch, mismatch, mismatch",
    "r600_merged_vector_repeats_value, mismatch, mismatch",
    "r600_merged_vector_copies_register, match, mismatch"
  })
  void llcIsWrong(String name, String in19, String in22) {
    OutsideTools.requireProgram("llc-19");
    OutsideTools.requireProgram("llc-22");
    assertEquals(List.of(in19), verdicts(name, "llc-19"));
    assertEquals(List.of(in22), verdicts(name, "llc-22"));
  }

  @Test
  void aFindingThatRestsOnOurModelSaysSo() {
    OutsideTools.requireProgram("llc-19");
    Path file = Project.file("examples/model-dependent/half_root_near_tie.ll");
    Cli.run("check", file).expect(0);
    assertTrue(
        Cli.run("check", file, "--compiler=llc-19")
            .expect(1)
            .out()
            .contains("needs hardware latitude"));
  }

  private static List<String> verdicts(String name, String llc) {
    return Cli.run(
            "check",
            FOLDER.resolve(name + ".ll"),
            "--compiler",
            llc,
            "--max-steps",
            200_000,
            "--json")
        .column("verdict");
  }
}
