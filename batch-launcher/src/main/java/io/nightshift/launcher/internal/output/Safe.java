package io.nightshift.launcher.internal.output;

import java.util.Locale;
import java.util.regex.Pattern;

/** Makes text from users, files and databases fit to print. */
public final class Safe {
    private static final String MASK = "***";
    private static final String SECRET_WORD = "(?:password|passwd|pwd|secret|token)";
    private static final Pattern SECRET_NAME = Pattern.compile("(?i).*" + SECRET_WORD);
    private static final Pattern SECRET_ARGUMENT = Pattern.compile("(?is)^([\\w.-]*" + SECRET_WORD + "=).+");
    private static final Pattern SECRET_IN_URL = Pattern.compile("(?i)([?&;]\\w*" + SECRET_WORD + "=)[^&]+");
    private static final Pattern SECRET_IN_PROSE = Pattern.compile("(?i)(" + SECRET_WORD + "=)[^&\\s'\"<]+");
    private static final Pattern USER_INFO = Pattern.compile("(://[^/:@\\s]*:)[^/\\s]+(?=@)");
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+");

    private Safe() {}

    /** One line: control characters, line ends among them, are written as the escapes of JSON. */
    public static String line(String text) {
        return lines(text).replace("\n", "\\n").replace("\t", "\\t");
    }

    /** As {@link #line}, but line ends and tabs stay. */
    public static String lines(String text) {
        var shown = new StringBuilder(text.length());
        String plain = text.replace("\r\n", "\n");
        for (int i = 0; i < plain.length(); i++) {
            char c = plain.charAt(i);
            if (steersTerminal(c)) {
                shown.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
            } else {
                shown.append(c);
            }
        }
        return shown.toString();
    }

    /** Hides the passwords of any URLs and assignments in a message. */
    public static String masked(String text) {
        return mask(USER_INFO, mask(SECRET_IN_PROSE, text));
    }

    /** Hides the passwords in one argument, where they may hold spaces and quotes as well. */
    public static String argument(String argument) {
        return masked(mask(SECRET_IN_URL, mask(SECRET_ARGUMENT, argument)));
    }

    /** A parameter's value, hidden whole if its name says that it is a secret. */
    public static String parameter(String name, String value) {
        return SECRET_NAME.matcher(name).matches() ? MASK : argument(value);
    }

    /** An argument as a POSIX shell needs it, with passwords hidden. */
    public static String shellWord(String argument) {
        String word = argument(argument);
        return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    private static String mask(Pattern secret, String text) {
        return secret.matcher(text).replaceAll("$1" + MASK);
    }

    /** The control characters, and the marks that reverse the direction of what follows. */
    private static boolean steersTerminal(char c) {
        return (Character.isISOControl(c) && c != '\n' && c != '\t')
                || (c >= 0x202a && c <= 0x202e)
                || (c >= 0x2066 && c <= 0x2069);
    }
}
