package io.nightshift.launcher.internal.output;

import io.nightshift.spi.Passwords;
import java.util.Locale;
import java.util.regex.Pattern;

/** Makes text from users, files and databases fit to print. */
public final class Safe {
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

    /** An argument as a POSIX shell needs it, with passwords hidden. */
    public static String shellWord(String argument) {
        String word = Passwords.maskArgument(argument);
        return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** The control characters, and the marks that reverse the direction of what follows. */
    private static boolean steersTerminal(char c) {
        return (Character.isISOControl(c) && c != '\n' && c != '\t')
                || (c >= 0x202a && c <= 0x202e)
                || (c >= 0x2066 && c <= 0x2069);
    }
}
