package io.nightshift.job;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An element of job XML. Immutable.
 *
 * @param attributes values as the runtime reads them: expressions, or {@linkplain Values#text text}
 * @param factory makes the artifact that the attribute {@code ref} names, if the job itself supplies it
 */
record XmlElement(
        String tag,
        Map<String, String> attributes,
        List<XmlElement> children,
        @Nullable ArtifactFactory<?> factory) {

    static XmlElement of(String tag) {
        return new XmlElement(tag, Map.of(), List.of(), null);
    }

    static XmlElement properties(Map<String, String> values) {
        return of("properties")
                .add(values.entrySet().stream()
                        .map(entry -> of("property")
                                .with("name", Values.text(entry.getKey()))
                                .with("value", entry.getValue()))
                        .toList());
    }

    /** Sets an attribute, unless the value is null. */
    XmlElement with(String attribute, @Nullable Object value) {
        if (value == null) {
            return this;
        }
        var all = new LinkedHashMap<>(attributes);
        all.put(attribute, value.toString());
        return new XmlElement(tag, all, children, factory);
    }

    XmlElement madeBy(@Nullable ArtifactFactory<?> maker) {
        return new XmlElement(tag, attributes, children, maker);
    }

    XmlElement add(XmlElement child) {
        return add(List.of(child));
    }

    XmlElement add(List<XmlElement> more) {
        return new XmlElement(
                tag, attributes, Stream.concat(children.stream(), more.stream()).toList(), factory);
    }

    XmlElement addUnlessEmpty(XmlElement group) {
        return group.children.isEmpty() ? this : add(group);
    }

    /** This element and all below it, in document order. */
    Stream<XmlElement> walk() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(XmlElement::walk));
    }

    String toDocument() {
        var out = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        print(out, "");
        return out.toString();
    }

    // The JDK's stream writer leaves line breaks in attributes as they are, and a parser turns those into spaces.
    private void print(StringBuilder out, String indent) {
        out.append(indent).append('<').append(tag);
        attributes.forEach((name, value) -> {
            out.append(' ').append(name).append("=\"");
            value.codePoints().forEach(c -> out.append(escape(c)));
            out.append('"');
        });
        if (children.isEmpty()) {
            out.append("/>\n");
            return;
        }
        out.append(">\n");
        children.forEach(child -> child.print(out, indent + "  "));
        out.append(indent).append("</").append(tag).append(">\n");
    }

    private static String escape(int c) {
        return switch (c) {
            case '&' -> "&amp;";
            case '<' -> "&lt;";
            case '"' -> "&quot;";
            case '\t', '\n', '\r' -> "&#" + c + ";";
            default -> Character.toString(c);
        };
    }
}
