package dev.lowtide.check.prove.ir;

import dev.lowtide.check.prove.model.Access;
import dev.lowtide.check.prove.model.Memory;
import dev.lowtide.term.Bits;
import java.util.List;

/**
 * What IR says that a work-item does.
 *
 * @param assumptions truths without which its behaviour is undefined
 * @param memory one result that is allowed
 * @param open ones in the bits of that memory which may be anything
 */
public record Meaning(
    List<Bits> assumptions, List<Access> reads, List<Access> writes, Memory memory, Memory open) {}
