package dev.lowtide.launch;

import java.util.List;

/** A line {@code key: values} of a launch file, with its continuation lines. It has a value. */
record Entry(Word key, List<Word> values) {
  String text() {
    return Word.join(values);
  }

  Word single() {
    if (values.size() > 1) {
      throw values.get(1).error(key.quoted() + " takes one value");
    }
    return values.getFirst();
  }

  boolean flag() {
    Word word = single();
    if (!word.is("true") && !word.is("1") && !word.is("false") && !word.is("0")) {
      throw word.expected("true or false");
    }
    return word.is("true") || word.is("1");
  }
}
