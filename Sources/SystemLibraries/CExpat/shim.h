#include <expat.h>
#include <stdint.h>

/// Expat 2.9 deprecates the only function for this that earlier versions have.
static inline uint64_t fv_xml_line_number(XML_Parser parser) {
#if XML_MAJOR_VERSION * 100 + XML_MINOR_VERSION >= 209
  return XML_GetCurrentLineNumber64(parser);
#else
  return XML_GetCurrentLineNumber(parser);
#endif
}
