package io.nightshift.survey;

/**
 * Work that is done at a size and at ten times that size. It times its parts through the trial, and throws if a result
 * is wrong.
 *
 * @param rehearsed whether it first runs once untimed
 */
record Case(String section, String name, int size, boolean rehearsed, Body body) {
    interface Body {
        void run(Trial trial) throws Exception;
    }

    Case(String section, String name, int size, Body body) {
        this(section, name, size, true, body);
    }

    String title() {
        return section + ": " + name;
    }
}
