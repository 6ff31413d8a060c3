package io.nightshift.se.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.Indexer;

/** Finds the classes that may be beans or entities, without loading any. */
final class AnnotatedClasses {
    private static final String SUFFIX = ".class";

    private final Indexer indexer = new Indexer();

    private AnnotatedClasses() {}

    /** Those of a jar or folder, in the order of their names. */
    static List<ClassInfo> in(Path root) throws IOException {
        var classes = new AnnotatedClasses();
        if (Files.isRegularFile(root)) {
            try (var jar = new ZipFile(root.toFile())) {
                for (ZipEntry entry : Collections.list(jar.entries())) {
                    if (entry.getName().endsWith(SUFFIX)) {
                        try (InputStream in = jar.getInputStream(entry)) {
                            classes.consider(in.readAllBytes());
                        }
                    }
                }
            }
        } else if (root.isAbsolute()) {
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file :
                        files.filter(file -> file.toString().endsWith(SUFFIX)).toList()) {
                    classes.consider(Files.readAllBytes(file));
                }
            }
        }
        return classes.indexer.complete().getKnownClasses().stream()
                .sorted(Comparator.comparing(ClassInfo::name))
                .toList();
    }

    /** A class file spells out its annotations' names, so most of a library need not be parsed. */
    private void consider(byte[] classFile) throws IOException {
        String text = new String(classFile, ISO_8859_1);
        if (text.contains("Ljakarta/") || text.contains("Lio/nightshift/")) {
            indexer.index(new ByteArrayInputStream(classFile));
        }
    }
}
