package dev.lowtide.launcher;

import dev.lowtide.api.BadInputException;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results in the XML that CI servers read: a suite for each file, and a case for each result. */
final class JUnitReport {
  /** How a case ended. Each but the first is the name of an element. */
  enum Ending {
    PASSED,
    FAILURE,
    ERROR,
    SKIPPED
  }

  /** {@code type} is the verdict or the status, as JSON spells it. */
  record Case(String name, Ending ending, String type, String detail, double seconds) {
    /** One that gave no result, since it threw. */
    static Case of(String name, Throwable problem) {
      boolean isRefusal = problem instanceof BadInputException || problem instanceof UsageException;
      return new Case(
          name,
          Ending.ERROR,
          isRefusal ? "refused" : "crashed",
          isRefusal ? String.valueOf(problem.getMessage()) : problem.toString(),
          0);
    }
  }

  private final Map<Path, List<Case>> suites = new LinkedHashMap<>();

  void add(Path file, Case result) {
    suites.computeIfAbsent(file, _ -> new ArrayList<>()).add(result);
  }

  byte[] toXml() {
    var bytes = new ByteArrayOutputStream();
    try {
      XMLStreamWriter xml =
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(bytes, "UTF-8");
      xml.writeStartDocument("UTF-8", "1.0");
      startGroup(
          xml, "testsuites", "lowtide", suites.values().stream().flatMap(List::stream).toList());
      for (Map.Entry<Path, List<Case>> suite : suites.entrySet()) {
        startGroup(xml, "testsuite", suite.getKey().toString(), suite.getValue());
        for (Case result : suite.getValue()) {
          write(xml, suite.getKey(), result);
        }
        xml.writeEndElement();
      }
      xml.writeEndDocument();
      xml.writeCharacters("\n");
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return bytes.toByteArray();
  }

  private static void start(XMLStreamWriter xml, String element, String name, double seconds)
      throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(element);
    xml.writeAttribute("name", legal(name));
    xml.writeAttribute("time", String.format(Locale.ROOT, "%.3f", seconds));
  }

  private static void startGroup(XMLStreamWriter xml, String element, String name, List<Case> cases)
      throws XMLStreamException {
    start(xml, element, name, cases.stream().mapToDouble(Case::seconds).sum());
    xml.writeAttribute("tests", Integer.toString(cases.size()));
    xml.writeAttribute("failures", count(cases, Ending.FAILURE));
    xml.writeAttribute("errors", count(cases, Ending.ERROR));
    xml.writeAttribute("skipped", count(cases, Ending.SKIPPED));
  }

  private static String count(List<Case> cases, Ending ending) {
    return Long.toString(cases.stream().filter(result -> result.ending() == ending).count());
  }

  private static void write(XMLStreamWriter xml, Path file, Case result) throws XMLStreamException {
    start(xml, "testcase", result.name(), result.seconds());
    xml.writeAttribute("classname", legal(file.toString()));
    if (result.ending() != Ending.PASSED) {
      xml.writeStartElement(result.ending().name().toLowerCase(Locale.ROOT));
      if (result.ending() != Ending.SKIPPED) {
        xml.writeAttribute("type", result.type());
      }
      xml.writeAttribute(
          "message", legal(result.detail().lines().findFirst().orElse(result.type())));
      xml.writeCharacters(legal(result.detail()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  /** XML has no way to write most control characters. */
  private static String legal(String text) {
    return text.replaceAll("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\x{fffe}\\x{ffff}\\p{Cs}]", "?");
  }
}
