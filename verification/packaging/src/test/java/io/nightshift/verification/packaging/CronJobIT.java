package io.nightshift.verification.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shell lines of the manual's Kubernetes example, around a stand-in for the launcher. */
@DisabledOnOs(OS.WINDOWS)
class CronJobIT {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({"0,0", "3,0", "1,1", "2,2", "4,4", "5,5"})
    void onlyAlreadyCompleteBecomesSuccess(int launchers, int pods) throws Exception {
        runPod(pods, "exit " + launchers);
    }

    @Test
    void sigtermReachesTheJobWhichIsWaitedFor() throws Exception {
        // The pod's shell sleeps only once it has set its trap and waits.
        Desk.Output output = runPod(5, """
                trap 'sleep 0.2; echo stopped; exit 5' TERM
                until ps -o stat= -p $PPID | grep -q S; do sleep 0.1; done
                kill $PPID
                for i in $(seq 600); do sleep 0.1; done
                """);

        assertThat(output.out()).isEqualTo("stopped\n");
    }

    private Desk.Output runPod(int exitCode, String launcher) throws IOException, InterruptedException {
        var desk = new Desk(directory, Jdk.THIS);
        Path standIn = Files.writeString(desk.path("nightshift"), "#!/bin/sh\n" + launcher);
        assertThat(standIn.toFile().setExecutable(true)).isTrue();
        desk.environment.put("PATH", desk.directory + ":" + System.getenv("PATH"));
        String page = Files.readString(Build.THIS.root().resolve("docs/deployment.md"));
        return desk.run(exitCode, "sh", "-c", page.substring(page.indexOf("- |") + 3, page.indexOf("envFrom:")));
    }
}
