package io.nightshift.verification;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.core.importer.Locations;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final List<String> MODULES =
            List.of("persistence", "runtime", "se", "ee", "jobs", "console", "launcher", "testkit", "verification");
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importLocations(Stream.concat(
                            Locations.ofPackage("io.nightshift").stream(),
                            Stream.of(Location.of(Path.of("../../batch-ee/target/classes")
                                    .toAbsolutePath()
                                    .normalize())))
                    .toList());

    /** The API is every package that no other module has. */
    private static DescribedPredicate<JavaClass> in(String... modules) {
        return DescribedPredicate.describe("in " + List.of(modules), type -> {
            String[] parts = type.getPackageName().split("\\.", -1);
            return type.getPackageName().startsWith("io.nightshift")
                    && List.of(modules).contains(parts.length > 2 && MODULES.contains(parts[2]) ? parts[2] : "api");
        });
    }

    @ParameterizedTest
    @CsvSource({
        "api,api",
        "persistence,api",
        "runtime,api persistence",
        "se,api persistence runtime",
        "ee,api persistence runtime",
        "jobs,api",
        "console,api",
        "launcher,api se jobs console",
        "testkit,api se"
    })
    void aModuleUsesOnlyThoseBelowIt(String module, String allowed) {
        String[] others = Stream.concat(Stream.of("api"), MODULES.stream())
                .filter(other -> !other.equals(module)
                        && !List.of(allowed.split(" ", -1)).contains(other))
                .toArray(String[]::new);

        noClasses().that(in(module)).should().dependOnClassesThat(in(others)).check(CLASSES);
    }

    @Test
    void onlyTheRuntimeKnowsJBatch() {
        noClasses()
                .that(DescribedPredicate.not(in("runtime")))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.ibm.jbatch..")
                .check(CLASSES);
    }

    @Test
    void onlyTheSeBootKnowsWhichProvidersRun() {
        noClasses()
                .that(in("api", "persistence", "runtime", "ee", "jobs", "console"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.hibernate..",
                        "org.jboss.weld..",
                        "com.arjuna..",
                        "io.agroal..",
                        "org.eclipse.persistence..")
                .check(CLASSES);
    }
}
