package io.nightshift.runtime.internal.artifact;

import io.nightshift.NightshiftException;
import io.nightshift.runtime.internal.Faults;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads every {@code META-INF/batch.xml}. Classes are not loaded, so an artifact costs nothing until a job uses it. */
final class BatchXml {
    private BatchXml() {}

    /** Class names by id. Of two files that give one id, the later on the class path, such as an application's, holds. */
    static Map<String, String> classNames(ClassLoader loader) {
        var classes = new HashMap<String, String>();
        URL file = null;
        try {
            for (URL found : Collections.list(loader.getResources("META-INF/batch.xml"))) {
                file = found;
                read(found, classes);
            }
        } catch (IOException | XMLStreamException e) {
            throw new NightshiftException("cannot read " + file + ": " + Faults.describe(e), e);
        }
        return classes;
    }

    private static void read(URL file, Map<String, String> classes) throws IOException, XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try (InputStream in = file.openStream()) {
            XMLStreamReader xml = factory.createXMLStreamReader(in);
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT
                        && xml.getAttributeValue(null, "id") != null
                        && xml.getAttributeValue(null, "class") != null) {
                    classes.put(
                            xml.getAttributeValue(null, "id"),
                            xml.getAttributeValue(null, "class").strip());
                }
            }
        }
    }
}
