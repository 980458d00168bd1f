// What PrintfLowering turns a call of printf into. PrintBuffer describes the buffer, and reads it.
//
// Each work-item has a part of the buffer to itself. So printing needs no atomics, which llc gets
// wrong on R600, and every executor leaves the same bytes.

typedef struct {
  uint next;
  uint end;
} Part;

typedef struct {
  uint parts;
  uint someHadNoPart;
  Part part[];
} Header;

HELPER size_t position(uint dimension) {
  return get_global_id(dimension) - get_global_offset(dimension);
}

// Appends the first `count` words. If they do not fit, it still counts them.
__attribute__((always_inline)) void __lowtide_print_words(
    global uint *buffer, uint16 words, uint count) {
  global Header *header = (global Header *)buffer;
  size_t item = (position(2) * get_global_size(1) + position(1)) * get_global_size(0) + position(0);
  if (item >= header->parts) {
    header->someHadNoPart = 1;
    return;
  }
  global Part *part = &header->part[item];
  uint first = part->next;
  part->next = first + count;
  if (first + count <= part->end) {
    EACH_LANE(16) if (lane < count) buffer[first + lane] = words[lane];
  }
}

// Appends a string that is only known at run time: four characters a word, up to a zero byte.
__attribute__((always_inline)) void __lowtide_print_string(
    global uint *buffer, constant uchar *text) {
  uint word;
  do {
    word = 0;
    EACH_LANE(4) {
      uint character = *text;
      word |= character << 8 * lane;
      text += character != 0;
    }
    __lowtide_print_words(buffer, word, 1);
  } while (word >> 24 != 0);
}
