package dev.lowtide.term;

/** What a term does with its operands. */
sealed interface Operation permits Operator, FloatOperation, Table {}
