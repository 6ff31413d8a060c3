package io.nightshift.spi;

import java.util.regex.Pattern;

/** Masks what looks like a password although nobody declared it a secret: by its name, or by its place in a URL. */
public final class Passwords {
    private static final String WORD = "(?:password|passwd|pwd|secret|token)";
    private static final Pattern NAME = Pattern.compile("(?i).*" + WORD);
    private static final Pattern ARGUMENT = Pattern.compile("(?is)^([\\w.-]*" + WORD + "=).+");
    private static final Pattern IN_URL = Pattern.compile("(?i)([?&;]\\w*" + WORD + "=)[^&]+");
    private static final Pattern IN_PROSE = Pattern.compile("(?i)(" + WORD + "=)[^&\\s'\"<]+");
    private static final Pattern USER_INFO = Pattern.compile("(://[^/:@\\s]*:)[^/\\s]+(?=@)");

    private Passwords() {}

    /** Masks those of any URLs and assignments in a message, and the process's secret parameters. */
    public static String mask(String text) {
        return maskInUrls(Secrets.ofProcess().mask(text));
    }

    /** Masks only those of URLs and assignments. */
    public static String maskInUrls(String text) {
        return mask(USER_INFO, mask(IN_PROSE, text));
    }

    /** Masks those in one argument, where they may hold spaces and quotes as well. */
    public static String maskArgument(String argument) {
        return mask(mask(IN_URL, mask(ARGUMENT, Secrets.ofProcess().mask(argument))));
    }

    /** A parameter's value, masked whole if its name says that it is a password. */
    public static String maskParameter(String name, String value) {
        return NAME.matcher(name).matches() ? Secrets.MASK : maskArgument(value);
    }

    private static String mask(Pattern password, String text) {
        return password.matcher(text).replaceAll("$1" + Secrets.MASK);
    }
}
