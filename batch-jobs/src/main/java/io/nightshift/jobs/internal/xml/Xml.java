package io.nightshift.jobs.internal.xml;

import io.nightshift.jobs.internal.Limits;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** What the XML and xlsx formats share. */
public final class Xml {
    private Xml() {}

    /** A parser that reads no DTD and no external entity. The document says its own encoding. */
    public static XMLStreamReader parser(InputStream document) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty("jdk.xml.maxElementDepth", Limits.NESTING);
        // Without a DTD these count only such entities as &amp;, of which a large file may have any number.
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        return factory.createXMLStreamReader(document);
    }

    /** The parser's complaint, without its position. */
    public static String problem(XMLStreamException e) {
        return String.valueOf(e.getMessage()).replaceFirst("(?s)^ParseError.*?Message: ", "");
    }

    public static boolean isLegal(int c) {
        return c < ' '
                ? c == '\t' || c == '\n' || c == '\r'
                : c < 0xd800 || (c >= 0xe000 && c != 0xfffe && c != 0xffff);
    }

    /** Appends text whose characters are all {@linkplain #isLegal legal}. */
    public static StringBuilder escape(StringBuilder out, String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append("&quot;");
                // A parser would turn a bare one into LF.
                case '\r' -> out.append("&#13;");
                default -> out.append(c);
            }
        }
        return out;
    }
}
