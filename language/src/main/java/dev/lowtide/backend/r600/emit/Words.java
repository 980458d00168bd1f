package dev.lowtide.backend.r600.emit;

import dev.lowtide.backend.r600.code.Input;
import dev.lowtide.backend.r600.code.R600Kernel;
import dev.lowtide.backend.r600.code.Task;
import dev.lowtide.backend.r600.code.WriteOp;
import dev.lowtide.backend.r600.pack.Group;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns tasks and groups whose variables have registers into words. */
final class Words {
  static final int NOT_WRITTEN = 7;

  private Words() {}

  private static int gpr(Input.Register register) {
    return register.number() / R600Kernel.CHANNELS;
  }

  private static int channel(Input.Register register) {
    return register.number() % R600Kernel.CHANNELS;
  }

  /** Each dword goes to its variable's channel: a scalar takes component X, wherever it is. */
  static Word of(Task.Fetch fetch, int elements) {
    List<Integer> selectors =
        new ArrayList<>(Collections.nCopies(R600Kernel.CHANNELS, NOT_WRITTEN));
    fetch
        .written()
        .forEach(
            register ->
                selectors.set(channel(register), fetch.bytes() <= 4 ? 0 : register.offset()));
    Input.Register index = fetch.index();
    return new Word.Read(
        gpr(fetch.written().getFirst()),
        selectors,
        index == null ? -1 : index.number(),
        fetch.buffer(),
        fetch.offset(),
        elements,
        fetch.bytes(),
        fetch.signed());
  }

  static Word of(Task.Write write, int elements) {
    boolean isStore = write.op() == WriteOp.STORE_RAW || write.op() == WriteOp.SCRATCH;
    int mask =
        isStore ? write.data().stream().mapToInt(register -> 1 << channel(register)).sum() : 0xf;
    Input.Register index = write.index();
    boolean returns = !isStore && write.receipt() == Task.Receipt.NOW;
    return new Word.Export(
        write.op(),
        gpr(write.data().getFirst()),
        mask,
        index == null ? -1 : gpr(index),
        write.element(),
        elements,
        returns,
        write.receipt() != Task.Receipt.NONE,
        false);
  }

  static Word.Output of(Task.Output export) {
    return new Word.Output(
        export.type(),
        export.base(),
        export.read().isEmpty() ? 0 : gpr(export.read().getFirst()),
        export.swizzle().stream()
            .map(
                source ->
                    source < R600Kernel.CHANNELS ? channel(export.read().get(source)) : source)
            .toList(),
        false,
        false);
  }

  /** The words of one clause, which locks these windows of constants. */
  static List<Word> of(List<Group> groups, List<Integer> windows) {
    List<Word> words = new ArrayList<>();
    List<Group.Member> before = List.of();
    for (Group group : groups) {
      List<Input> literals = group.literals();
      for (int index = 0; index < group.members().size(); index++) {
        Group.Member member = group.members().get(index);
        List<Word.Source> sources = new ArrayList<>();
        for (Input input : member.alu().sources()) {
          sources.add(source(input, literals, before, windows));
        }
        words.add(
            new Word.Slot(
                member.alu().op(),
                destination(member),
                sources,
                group.swizzle(index),
                0,
                index == group.members().size() - 1));
      }
      for (int index = 0; index < literals.size(); index += 2) {
        words.add(new Word.Literals(literal(literals, index), literal(literals, index + 1)));
      }
      before = group.members();
    }
    return words;
  }

  private static @Nullable Integer literal(List<Input> literals, int index) {
    if (index >= literals.size()) {
      return 0;
    }
    return literals.get(index) instanceof Input.Constant(int bits) ? bits : null;
  }

  private static Word.Destination destination(Group.Member member) {
    Input result = member.alu().result();
    int gpr =
        result instanceof Input.Register register
            ? gpr(register)
            : result instanceof Input.Indexed(int first) ? first : 0;
    return new Word.Destination(
        gpr,
        member.channel(),
        result != null,
        result instanceof Input.Indexed,
        false,
        member.alu().op().setsPredicate(),
        false);
  }

  private static Word.Source source(
      Input input, List<Input> literals, List<Group.Member> before, List<Integer> windows) {
    return switch (input) {
      case Input.Modified(Input plain, boolean absolute, boolean negated) -> {
        Word.Source source = source(plain, literals, before, windows);
        yield new Word.Source(source.selector(), source.channel(), false, negated, absolute);
      }
      case Input.Register register -> forwarded(register, before);
      case Input.Indexed(int gpr) -> new Word.Source(gpr, 0, true, false, false);
      case Input.Cached constant -> {
        int dword =
            Input.Cached.WINDOW_DWORDS * windows.indexOf(constant.window())
                + constant.index() % Input.Cached.WINDOW_DWORDS;
        yield plain(Word.Source.KCACHE + dword / R600Kernel.CHANNELS, dword % R600Kernel.CHANNELS);
      }
      case Input.Special special -> plain(special.selector(), 0);
      case Input.Constant constant when !constant.isLiteral() ->
          plain(constant.inlineSelector(), 0);
      case Input.Constant _, Input.Table _ -> plain(Word.Source.LITERAL, literals.indexOf(input));
    };
  }

  /** What the group before has just made comes from PV or PS, which needs no read port. */
  private static Word.Source forwarded(Input.Register register, List<Group.Member> before) {
    for (Group.Member member : before) {
      if (register.equals(member.alu().result())) {
        return member.slot() == Group.TRANS
            ? plain(Word.Source.PS, 0)
            : plain(Word.Source.PV, member.slot());
      }
    }
    return plain(gpr(register), channel(register));
  }

  private static Word.Source plain(int selector, int channel) {
    return new Word.Source(selector, channel, false, false, false);
  }
}
