package io.nightshift.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Holds the manual's code to the sources that are compiled and run. */
class DocumentationTest {

    private static final Path PROJECT = Path.of("..");
    private static final Pattern CODE =
            Pattern.compile("(?:<!-- (part of|file) (\\S+) -->\\n)?```(?:java|xml)\\n(.*?)```", Pattern.DOTALL);

    @TestFactory
    Stream<DynamicTest> everyListingIsInTheSourceThatItNames() {
        return Stream.of("first-job.md", "concepts.md", "from-spring-batch.md", "testing.md")
                .map(page ->
                        dynamicTest(page, () -> check(PROJECT.resolve("docs").resolve(page))));
    }

    private static void check(Path page) throws IOException {
        List<MatchResult> listings =
                CODE.matcher(Files.readString(page)).results().toList();
        assertThat(listings).isNotEmpty();
        for (MatchResult listing : listings) {
            assertThat(listing.group(2))
                    .as("the source named above%n%s", listing.group())
                    .isNotNull();
            String source = Files.readString(PROJECT.resolve(listing.group(2)));
            if (listing.group(1).equals("file")) {
                assertThat(listing.group(3)).isEqualTo(source);
            } else {
                assertThat(unindented(source)).contains(unindented(listing.group(3)));
            }
        }
    }

    private static String unindented(String code) {
        return code.lines().map(String::strip).collect(Collectors.joining("\n"));
    }
}
