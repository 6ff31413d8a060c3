package io.nightshift.verification.serve;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import io.nightshift.testkit.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The console in real Chromium. Leaves a screenshot of each page in {@code target/screenshots}. */
@ExtendWith(Served.Resolver.class)
class BrowserIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)><b id=planted>";

    private static Playwright playwright;
    private static Browser browser;

    private final List<String> complaints = new CopyOnWriteArrayList<>();
    private Page page;

    @BeforeAll
    static void openBrowser() {
        Path chromium = Programs.require("chromium");
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(chromium)
                        .setArgs(List.of(
                                "--disable-gpu",
                                "--disable-quic",
                                "--disable-background-networking",
                                "--disable-component-update",
                                "--disable-sync")));
        PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
    }

    @AfterAll
    static void closeBrowser() {
        if (playwright != null) {
            playwright.close();
        }
    }

    @BeforeEach
    void openPage() {
        page = browser.newPage();
        page.onPageError(complaints::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                complaints.add(message.text());
            }
        });
    }

    @AfterEach
    void closePage() {
        page.context().close();
        Assertions.assertThat(complaints).isEmpty();
    }

    @Test
    void anOperatorFindsAFailedRunReadsItsCauseRestartsItAndWatchesItFinish(Served server) throws Exception {
        server.ended(server.start("statements", Map.of("branch", "South")));
        server.turnOn("break");
        long failed = server.start("statements", Map.of("branch", "North " + MARKUP));
        server.ended(failed);
        signIn(server, Served.TOKEN, "/");
        assertThat(page.locator("#board")).containsText("The ledger of North " + MARKUP + " is locked");
        look("overview");

        link("Runs").click();
        page.getByLabel("Parameter").fill("branch=north");
        page.keyboard().press("Enter");
        assertThat(page.locator("#found tbody tr")).hasCount(1);
        look("runs");
        link("statements #" + failed).press("Enter");

        assertThat(page.locator("#causes")).containsText("Step post, partition 2, failed");
        assertThat(page.locator("#causes")).containsText("The ledger of North " + MARKUP + " is locked");
        assertThat(page.locator("#parameters")).containsText("North " + MARKUP);
        assertThat(page.locator("#rejects pre")).hasText("Member 17 of North " + MARKUP);
        assertThat(page.locator("#log")).containsText("Asking the ledger of North " + MARKUP);
        assertThat(row("load").locator("td.n")).containsText(new String[] {"60", "59", "0", "1"});
        assertThat(row("slowest")).containsText("partition 1");
        assertThat(page.locator(".node.failed")).containsText("post");
        look("run");

        server.turnOff();
        server.turnOn("hold");
        button("Restart").press("Enter");
        assertThat(page.locator(".node.running")).containsText("post");
        assertThat(page.locator(".node.earlier")).containsText("load");
        assertThat(page.locator("#pace")).containsText(Pattern.compile("\\d+%.*/s.*left"));
        look("running");
        page.evaluate("window.neverReloaded = true");
        server.turnOff();

        assertThat(page.locator("h1 .status")).hasText("completed");
        assertThat(page.locator(".node.completed")).hasCount(4);
        Assertions.assertThat(page.evaluate("window.neverReloaded")).isEqualTo(true);
        Assertions.assertThat(server.sql.count("done where job = 'load' and item like '% of North %'"))
                .as("one row for each chunk that was written, none again")
                .isEqualTo(server.sql.count("done where job = 'load' and item like '% of South'"));
        for (String section : List.of("Night", "Schedules", "Jobs")) {
            link(section).click();
            look(section.toLowerCase(Locale.ROOT));
        }
    }

    @Test
    void aJobIsStartedFromItsFormStoppedRestartedFromStepOneAndAbandoned(Served server) {
        server.turnOn("hold");
        signIn(server, Served.TOKEN, "/jobs/statements");
        page.locator("[name='p.branch']").fill("East");
        page.locator("[name='p.members']").fill("many");
        button("Start").click();
        assertThat(page.getByRole(AriaRole.ALERT)).containsText("expected a whole number");
        look("job");
        page.locator("[name='p.members']").fill("");
        button("Start").click();

        assertThat(page.locator(".node.running")).containsText("post");
        Night.until(() -> server.sql.count(
                        "batch_log join batch_job_execution run on run.id = execution_id where ended_at is null and message = 'Holding'")
                == 1);
        button("Stop").click();
        assertThat(page.locator("h1 .status")).hasText("stopping");
        server.turnOff();
        assertThat(page.locator("h1 .status")).hasText("stopped");

        server.turnOn("break");
        button("Restart with changes\u2026").click();
        page.getByLabel("Begin at").selectOption("load");
        look("restart");
        button("Restart like this").click();
        assertThat(page.locator("h1 .status")).hasText("failed");
        assertThat(row("load").locator("td.n").first()).hasText("60");

        button("Abandon\u2026").click();
        button("Abandon for good").click();
        assertThat(page.locator("h1 .status")).hasText("abandoned");
    }

    @Test
    void aScheduleIsBackfilledFromItsPage(Served server) {
        signIn(server, Served.TOKEN, "/schedules");
        button("Backfill\u2026").click();
        page.getByLabel("First day").fill("1975-01-01");
        page.getByLabel("Last day").fill("1975-12-31");
        button("Queue the firings").click();

        assertThat(page.locator("#firings tr", new Page.LocatorOptions().setHasText("1 Jan 1975")))
                .containsText("completed");
    }

    @Test
    void theReadOnlyRoleIsOfferedNoButtonsAndCanSignOut(Served server) {
        signIn(server, Served.READ_TOKEN, "/jobs/note");

        assertThat(page.locator("h1")).hasText("note");
        assertThat(page.locator("main button")).hasCount(0);
        page.keyboard().press("Tab");
        assertThat(page.locator(":focus")).hasText("Skip to the content");

        button("Sign out").click();
        assertThat(page.locator("h1")).hasText("Sign in");
        look("sign-in");
    }

    private void signIn(Served server, String token, String path) {
        page.navigate(server.url.resolve(path).toString());
        page.getByLabel("Token").fill(token);
        page.keyboard().press("Enter");
        assertThat(button("Sign out")).isVisible();
    }

    /** Checks that no markup has become an element, and takes the page's picture. */
    private void look(String name) {
        page.waitForLoadState();
        assertThat(page.locator("img, #planted")).hasCount(0);
        page.emulateMedia(new Page.EmulateMediaOptions()
                .setColorScheme(name.equals("running") ? ColorScheme.DARK : ColorScheme.LIGHT));
        page.screenshot(
                new Page.ScreenshotOptions().setFullPage(true).setPath(Path.of("target/screenshots", name + ".png")));
    }

    private Locator link(String name) {
        return page.getByRole(
                AriaRole.LINK, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    private Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    private Locator row(String text) {
        return page.locator("#steps tr", new Page.LocatorOptions().setHasText(text));
    }
}
