package dev.lowtide.emulator.engine;

/**
 * One turn of a fused run's loop. In compiled code neither this object nor its arrays exist: every
 * index into them is a constant, so their elements become machine registers.
 *
 * @param rows the rows that the run reads or keeps, by slot
 * @param uniforms the scalars that the run reads, as they were when their steps came up
 * @param masks the lane masks that the run is putting together
 * @param values this lane's value of each row, by slot
 */
@SuppressWarnings("ArrayRecordComponent") // See above.
record Lane(
    Wave wave,
    WaveMemory memory,
    int mode,
    int[][] rows,
    int[] uniforms,
    long[] masks,
    int number,
    int[] values) {}
