package dev.lowtide.ir.parser;

/** The readers and tables that all functions of a module share. */
record ModuleParts(
    Cursor in,
    TypeParser types,
    Symbols symbols,
    ConstantParser constants,
    AttributeParser attributes,
    MetadataParser metadata) {

  static ModuleParts of(Cursor in, int widestInteger) {
    TypeParser types = new TypeParser(in, widestInteger);
    Symbols symbols = new Symbols(in);
    return new ModuleParts(
        in,
        types,
        symbols,
        new ConstantParser(in, types, symbols),
        new AttributeParser(in, types),
        new MetadataParser(in, types));
  }
}
