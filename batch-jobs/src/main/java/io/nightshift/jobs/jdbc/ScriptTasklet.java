package io.nightshift.jobs.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.Failures;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.mapping.Values;
import io.nightshift.jobs.internal.sql.NamedSql;
import io.nightshift.spi.StepServices;
import io.nightshift.tasklet.RepeatStatus;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the statements of an SQL script in UTF-8, all or none. In job XML: {@code scriptTasklet}. */
public final class ScriptTasklet extends JdbcTasklet<ScriptTasklet> {
    private static final String CLASSPATH = "classpath:";

    @Inject
    @BatchProperty
    @Nullable
    String script;

    /** For job XML. */
    public ScriptTasklet() {}

    /**
     * Runs the script at a location.
     *
     * @param location a file's path, or {@code classpath:} and a resource's
     */
    public static ScriptTasklet of(String location) {
        var tasklet = new ScriptTasklet();
        tasklet.script = location;
        return tasklet;
    }

    @Override
    RepeatStatus execute(StepServices step, Connection connection) {
        List<NamedSql.Located> statements = NamedSql.statements(read(Settings.required("script", script)));
        for (NamedSql.Located statement : statements) {
            if (statement.text().matches("(?is)(begin|start|commit|end|abort|rollback(?!.*\\bto\\b))\\b.*")) {
                throw new NightshiftException(script + " line " + statement.line()
                        + ": the script runs in the step's transaction, so it cannot have "
                        + Values.quoted(statement.text()) + ". Remove that.");
            }
        }
        for (int i = 0; i < statements.size(); i++) {
            try {
                run(step, connection, NamedSql.parse(statements.get(i).text()));
            } catch (SQLException e) {
                throw new NightshiftException(
                        script + " line " + statements.get(i).line() + ", statement " + (i + 1) + ", "
                                + Values.quoted(statements.get(i).text()) + ": " + e.getMessage()
                                + ". None of the script took effect.",
                        e);
            }
        }
        return RepeatStatus.FINISHED;
    }

    private static String read(String location) {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        try (InputStream in = location.startsWith(CLASSPATH)
                ? loader.getResourceAsStream(
                        location.substring(CLASSPATH.length()).replaceFirst("^/", ""))
                : Files.newInputStream(Path.of(location))) {
            if (in == null) {
                throw new NoSuchFileException(location);
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
        } catch (CharacterCodingException e) {
            throw new NightshiftException(location + " is not valid UTF-8. Save it in that encoding.", e);
        } catch (IOException e) {
            throw new NightshiftException("Cannot read the script: " + Failures.describe(e) + ".", e);
        }
    }
}
