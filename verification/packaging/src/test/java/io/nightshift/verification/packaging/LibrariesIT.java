package io.nightshift.verification.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LibrariesIT {
    @Test
    void theBomListsEveryLibraryAndNothingElse() throws IOException {
        String bom = Files.readString(Build.THIS.root().resolve("batch-bom/pom.xml"));

        assertThat(Pattern.compile("(?s)<dependency>.*?<artifactId>(.*?)<")
                        .matcher(bom)
                        .results()
                        .map(match -> match.group(1)))
                .contains("batch-api")
                .containsExactlyInAnyOrderElementsOf(Build.THIS.libraries());
    }

    @Test
    void eachHasItsModuleNameAndSharesNoPackage() throws IOException {
        var packages = new ArrayList<String>();
        for (String library : Build.THIS.libraries()) {
            ModuleDescriptor module = ModuleFinder.of(Build.THIS.jar(library))
                    .findAll()
                    .iterator()
                    .next()
                    .descriptor();

            assertThat(module.name()).isEqualTo(library.replace("batch-", "io.nightshift."));
            packages.addAll(module.packages());
        }
        assertThat(packages).contains("io.nightshift.launch").doesNotHaveDuplicates();
    }
}
