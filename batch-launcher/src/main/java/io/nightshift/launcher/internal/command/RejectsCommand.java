package io.nightshift.launcher.internal.command;

import io.nightshift.InvalidRequestException;
import io.nightshift.explore.Reject;
import io.nightshift.launcher.internal.output.Json;
import io.nightshift.launcher.internal.output.Listings;
import io.nightshift.launcher.internal.output.Safe;
import io.nightshift.launcher.internal.output.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Lists or exports the items that were skipped.",
            "Those of the instance's earlier executions are included."
        },
        footer = {"  nightshift rejects 7", "  nightshift rejects 7 --export rejects.csv"})
final class RejectsCommand implements Action {
    private static final int DEFAULT_LIMIT = 50;

    @Parameters(paramLabel = "EXECUTION", description = "The execution's id.")
    private long id;

    @Option(names = "--step", paramLabel = "STEP", description = "Only those of this step.")
    private @Nullable String step;

    @Option(names = "--limit", paramLabel = "N", description = "How many to list. Default: " + DEFAULT_LIMIT + ".")
    private @Nullable Integer limit;

    @Option(names = "--after", paramLabel = "ID", description = "Only those after this reject.")
    private long after;

    @Option(
            names = "--export",
            paramLabel = "FILE",
            description = "Writes all their records to a file that can be corrected and imported.")
    private @Nullable Path export;

    @Option(names = "--overwrite", description = "Lets --export replace a file.")
    private boolean overwrite;

    @Override
    public int run(Session session) {
        if (export != null && limit != null) {
            throw new InvalidRequestException("--export writes every reject. Leave out --limit.");
        }
        session.execution(id);
        if (export == null) {
            list(session, Requests.pageSize(limit == null ? DEFAULT_LIMIT : limit));
        } else {
            export(session, export);
        }
        return Exit.OK;
    }

    private void list(Session session, int pageSize) {
        var page = new ArrayList<Reject>();
        var rejects = new RejectCursor(session.explorer(), id, after, step);
        while (page.size() < pageSize && rejects.hasNext()) {
            page.add(rejects.next());
        }
        session.answer(
                () -> page.stream().map(Json::of).toList(),
                () -> page.isEmpty() ? none(session) : Listings.rejects(page));
        if (rejects.hasNext()) {
            session.terminal.message(
                    "For more, add --after " + page.get(pageSize - 1).id());
        }
    }

    private void export(Session session, Path file) {
        var rejects = new RejectCursor(session.explorer(), id, after, step);
        if (!rejects.hasNext()) {
            session.answer(
                    () -> new Json().with("file", null).with("exported", 0).with("withoutContent", 0),
                    () -> none(session) + " No file was written.");
            return;
        }
        RejectExport.Result result = RejectExport.write(rejects, file, overwrite);
        String missing = result.withoutContent() == 0
                ? ""
                : "\nLeft out, because no content was recorded: " + Words.count(result.withoutContent(), "reject")
                        + ". For their positions: " + session.command("rejects", id);
        session.answer(
                () -> new Json()
                        .with("file", file.toAbsolutePath())
                        .with("exported", result.exported())
                        .with("withoutContent", result.withoutContent()),
                () -> "Wrote " + Words.count(result.exported(), "record") + " to " + Safe.line(file.toString())
                        + ", in UTF-8." + missing);
    }

    private String none(Session session) {
        return "No rejects found for execution " + id + " in " + session.database() + ".";
    }
}
