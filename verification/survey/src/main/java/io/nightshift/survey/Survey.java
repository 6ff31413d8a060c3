package io.nightshift.survey;

import io.nightshift.testkit.Database;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.logging.LogManager;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verification/survey/run",
        description = "Times every feature at a size N and at 10N, on private servers.",
        showDefaultValues = true)
public final class Survey implements Callable<Integer> {
    @Parameters(
            arity = "0..1",
            paramLabel = "CASES",
            description = "A regular expression to find in the cases' titles.")
    private Pattern only = Pattern.compile(".*");

    @Option(names = "--on", split = ",", description = "The databases.")
    private List<Database> databases = List.of(Database.POSTGRESQL, Database.SQLITE);

    @Option(names = "--list", description = "Lists the cases' titles.")
    boolean list;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    /** The report goes to standard output, and each time to standard error as it is taken. */
    public static void main(String[] args) {
        // The cases fail jobs on purpose, and report any other failure themselves.
        LogManager.getLogManager().reset();
        System.exit(new CommandLine(new Survey())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        List<Case> cases = Stream.of(
                        ItemCases.all(),
                        TransferCases.all(),
                        BadRowCases.all(),
                        TaskletCases.all(),
                        PartitionCases.all(),
                        BuilderCases.all(),
                        TestKitCases.all(),
                        RestartCases.all(),
                        HistoryCases.all())
                .flatMap(Function.identity())
                .filter(each -> only.matcher(each.title()).find())
                .toList();
        if (cases.isEmpty()) {
            System.err.println("No case has such a title. --list shows them.");
            return CommandLine.ExitCode.USAGE;
        } else if (list) {
            cases.forEach(each -> System.out.println(each.title()));
            return CommandLine.ExitCode.OK;
        }
        var report = new Report(databases);
        for (Database database : databases) {
            try (var site = new Site(database)) {
                for (Case each : cases) {
                    if (each.rehearsed()) {
                        run(each, site, each.size(), (_, _) -> {});
                    }
                    for (int size : List.of(each.size(), 10 * each.size())) {
                        run(each, site, size, (what, nanos) -> report.add(each, what, database, size, nanos));
                    }
                }
            }
        }
        System.out.print(report.markdown());
        return CommandLine.ExitCode.OK;
    }

    private static void run(Case each, Site site, int size, ObjLongConsumer<String> times) {
        try (var trial = new Trial(site, size, times)) {
            each.body().run(trial);
        } catch (Exception | AssertionError e) {
            throw new IllegalStateException(each.title() + " went wrong on " + site.database + " at " + size, e);
        }
    }
}
