package io.nightshift.runtime.internal.definition;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.InvalidRequestException;
import io.nightshift.spi.Names;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * Reads job XML and checks its structure against the standard's grammar.
 *
 * <p>The grammar is a table here rather than the XSD, which takes a quarter of a second to load and names no remedy.
 */
final class JobXmlParser {
    static final int LARGEST_FILE = 8 << 20;
    private static final int DEEPEST = 100;
    private static final Set<String> NAMESPACES =
            Set.of("https://jakarta.ee/xml/ns/jakartaee", "http://xmlns.jcp.org/xml/ns/javaee", "");
    private static final String EXECUTABLES = " step* flow* split* decision*";
    private static final String TRANSITIONS = " next* end* fail* stop*";
    private static final Map<String, Rule> GRAMMAR = new HashMap<>();

    static {
        rule("job", "id! version restartable", "properties listeners" + EXECUTABLES);
        rule(
                "step",
                "id! next start-limit allow-start-if-complete",
                "properties listeners batchlet chunk partition" + TRANSITIONS);
        rule("flow", "id! next", EXECUTABLES + TRANSITIONS);
        rule("split", "id! next", "flow*");
        rule("decision", "id! ref!", "properties" + TRANSITIONS);
        rule(
                "chunk",
                "checkpoint-policy item-count time-limit skip-limit retry-limit",
                "reader! processor writer! checkpoint-algorithm skippable-exception-classes retryable-exception-classes no-rollback-exception-classes");
        rule(
                "skippable-exception-classes retryable-exception-classes no-rollback-exception-classes",
                "",
                "include* exclude*");
        rule("include exclude", "class!", "");
        rule("partition", "", "mapper plan collector analyzer reducer");
        rule("plan", "partitions threads", "properties*");
        rule(
                "batchlet reader processor writer checkpoint-algorithm listener mapper collector analyzer reducer",
                "ref!",
                "properties");
        rule("listeners", "", "listener*");
        rule("properties", "partition", "property*");
        rule("property", "name! value!", "");
        rule("next", "on! to!", "");
        rule("end fail", "on! exit-status", "");
        rule("stop", "on! exit-status restart", "");
    }

    /** Names with their marks: {@code !} required, {@code *} repeatable, a space optional. */
    private record Rule(Map<String, Character> attributes, Map<String, Character> children) {}

    /** A parsed file with its text, which parses again to the same tree. */
    record Document(String xml, Element root) {}

    private final String source;
    private final XMLStreamReader xml;

    private JobXmlParser(String source, XMLStreamReader xml) {
        this.source = source;
        this.xml = xml;
    }

    /** Parses bytes in the encoding that they declare. */
    static Document parse(String source, byte[] bytes) {
        if (bytes.length > LARGEST_FILE) {
            throw new InvalidRequestException(
                    source + " is larger than 8 MiB, the limit for job XML. Check that it is the right file.");
        }
        String encoding = "UTF-8";
        try {
            encoding = factory()
                    .createXMLStreamReader(new ByteArrayInputStream(bytes))
                    .getEncoding();
            String text = Charset.forName(encoding)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return parse(source, text.startsWith("\uFEFF") ? text.substring(1) : text);
        } catch (XMLStreamException e) {
            throw malformed(source, e);
        } catch (CharacterCodingException e) {
            throw new InvalidRequestException(
                    source + " is not valid " + encoding
                            + ". Save it as UTF-8, or name its encoding in the XML declaration.",
                    e);
        }
    }

    static Document parse(String source, String text) {
        try {
            XMLStreamReader xml = factory().createXMLStreamReader(new StringReader(text));
            var parser = new JobXmlParser(source, xml);
            parser.nextTag();
            if (!xml.getLocalName().equals("job")) {
                throw parser.problem("expected <job>, found <" + xml.getLocalName() + ">.");
            }
            Element root = parser.element(0);
            parser.nextTag();
            return new Document(text, root);
        } catch (XMLStreamException e) {
            throw malformed(source, e);
        }
    }

    private Element element(int depth) throws XMLStreamException {
        String name = xml.getLocalName();
        int line = xml.getLocation().getLineNumber();
        if (!NAMESPACES.contains(requireNonNullElse(xml.getNamespaceURI(), ""))) {
            throw problem("<" + name + "> is in the namespace " + xml.getNamespaceURI()
                    + ". Use https://jakarta.ee/xml/ns/jakartaee.");
        }
        if (depth > DEEPEST) {
            throw problem("elements are nested deeper than " + DEEPEST + " levels.");
        }
        Rule rule = requireNonNull(GRAMMAR.get(name));
        Map<String, String> attributes = attributes(name, rule);
        var children = new ArrayList<Element>();
        var seen = new HashSet<String>();
        while (nextTag() == XMLStreamConstants.START_ELEMENT) {
            String child = xml.getLocalName();
            Character mark = rule.children().get(child);
            if (mark == null) {
                throw problem("<" + child + "> does not belong in <" + name + ">."
                        + Names.hint(child, rule.children().keySet()));
            }
            if (!seen.add(child) && mark != '*') {
                throw problem("<" + name + "> has a second <" + child + ">. Keep one.");
            }
            children.add(element(depth + 1));
        }
        requireAll(rule.children(), seen, missing -> "<" + name + "> needs a <" + missing + ">.", line);
        return new Element(name, attributes, List.copyOf(children), line);
    }

    private Map<String, String> attributes(String element, Rule rule) {
        var attributes = new HashMap<String, String>();
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            String name = xml.getAttributeLocalName(i);
            if (xml.getAttributeName(i).getNamespaceURI().isEmpty()) {
                if (!rule.attributes().containsKey(name)) {
                    throw problem("<" + element + "> has no attribute '" + name + "'."
                            + Names.hint(name, rule.attributes().keySet()));
                }
                attributes.put(name, xml.getAttributeValue(i));
            }
        }
        requireAll(
                rule.attributes(),
                attributes.keySet(),
                missing -> "<" + element + "> needs the attribute '" + missing + "'.",
                xml.getLocation().getLineNumber());
        return Map.copyOf(attributes);
    }

    private void requireAll(
            Map<String, Character> allowed, Set<String> present, UnaryOperator<String> message, int line) {
        allowed.forEach((name, mark) -> {
            if (mark == '!' && !present.contains(name)) {
                throw new InvalidRequestException(source + " line " + line + ": " + message.apply(name));
            }
        });
    }

    private int nextTag() throws XMLStreamException {
        while (true) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT
                    || event == XMLStreamConstants.END_ELEMENT
                    || event == XMLStreamConstants.END_DOCUMENT) {
                return event;
            }
            if ((event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA)
                    && !xml.getText().isBlank()) {
                throw problem(
                        "job XML holds no text between its tags. Put a value in an attribute, as in value=\"...\".");
            }
        }
    }

    private InvalidRequestException problem(String what) {
        return new InvalidRequestException(source + " line " + xml.getLocation().getLineNumber() + ": " + what);
    }

    private static InvalidRequestException malformed(String source, XMLStreamException e) {
        String where = e.getLocation() == null ? "" : " line " + e.getLocation().getLineNumber();
        return new InvalidRequestException(
                source + where + ": not well-formed XML. "
                        + String.valueOf(e.getMessage()).replaceFirst("(?s)^.*Message: ", ""),
                e);
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        return factory;
    }

    private static void rule(String elements, String attributes, String children) {
        var rule = new Rule(marked(attributes), marked(children));
        marked(elements).keySet().forEach(element -> GRAMMAR.put(element, rule));
    }

    private static Map<String, Character> marked(String names) {
        var marked = new LinkedHashMap<String, Character>();
        for (String name : names.split(" ", -1)) {
            if (name.endsWith("!") || name.endsWith("*")) {
                marked.put(name.substring(0, name.length() - 1), name.charAt(name.length() - 1));
            } else if (!name.isEmpty()) {
                marked.put(name, ' ');
            }
        }
        return marked;
    }
}
