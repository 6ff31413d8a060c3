package io.nightshift.verification.server.stage;

import java.io.File;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.importer.ZipImporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Every WAR of the tests begins as the example's, so it has the libraries and descriptors that a user's would. */
public final class Wars {
    private Wars() {}

    public static WebArchive example(String name) {
        return ShrinkWrap.create(ZipImporter.class, name + ".war")
                .importFrom(new File("../../examples/war/target/membership.war"))
                .as(WebArchive.class);
    }

    /**
     * Nightshift without the example's jobs.
     *
     * @param references the server's data source for each resource reference
     * @param libraries a class of each further jar
     */
    public static WebArchive bare(String name, Map<String, String> references, Class<?>... libraries) {
        WebArchive war = example(name);
        war.getContent(path -> path.get().matches("/WEB-INF/(lib/examples-.*|web.xml|payara-web.xml)"))
                .keySet()
                .forEach(war::delete);
        war.setWebXML(new StringAsset(references.entrySet().stream()
                .map(reference ->
                        """
                        <resource-ref>
                          <res-ref-name>%s</res-ref-name>
                          <res-type>javax.sql.DataSource</res-type>
                          <res-auth>Container</res-auth>
                          <lookup-name>%s</lookup-name>
                        </resource-ref>
                        """.formatted(reference.getKey(), (Stage.PAYARA ? "" : "java:/") + reference.getValue()))
                .collect(Collectors.joining(
                        "", "<web-app xmlns=\"https://jakarta.ee/xml/ns/jakartaee\" version=\"6.0\">", "</web-app>"))));
        war.addAsWebInfResource(
                new StringAsset("<payara-web-app><class-loader delegate=\"false\"/></payara-web-app>"),
                "payara-web.xml");
        Stream.of(libraries).forEach(type -> war.addAsLibrary(Stage.jarOf(type).toFile()));
        return war;
    }
}
