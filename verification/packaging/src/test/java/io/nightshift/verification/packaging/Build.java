package io.nightshift.verification.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A checkout, and what Maven has made in it. */
record Build(Path root) {
    static final String VERSION = System.getProperty("project.version");
    static final Build THIS = new Build(Path.of("../..").toAbsolutePath().normalize());

    /** The modules that users depend on. */
    List<String> libraries() throws IOException {
        try (var modules = Files.list(root)) {
            return modules.filter(module -> Files.exists(module.resolve("pom.xml")))
                    .map(module -> module.getFileName().toString())
                    .filter(name -> name.startsWith("batch-") && !name.equals("batch-bom"))
                    .sorted()
                    .toList();
        }
    }

    Path jar(String library) {
        return root.resolve("%s/target/%1$s-%s.jar".formatted(library, VERSION));
    }

    Path launcherJar() {
        return root.resolve("batch-launcher/target/nightshift.jar");
    }

    Path archive(String extension) {
        return root.resolve("distribution/target/nightshift-%s.%s".formatted(VERSION, extension));
    }
}
