package io.nightshift.jobs.internal.xlsx;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A workbook's table of strings. The first few megabytes stay in memory, and the rest goes to temporary files. */
final class SharedStrings implements Closeable {
    private static final int MEMORY = 8 << 20;
    private static final int OVERHEAD = 48;

    private final List<String> held = new ArrayList<>();
    private long heldSize;
    private @Nullable Store texts;
    private @Nullable Store ends;
    private long stored;
    private long storedBytes;

    /** A file that is gone when it is closed or the process dies. It is read only once all is written. */
    private static final class Store {
        private static final int PAGE = 4096;
        private static final int PAGES = 256;

        final FileChannel file;
        final DataOutputStream out;
        // Cells mostly refer to the strings in their order, so a page serves many in turn.
        private final byte[] pages = new byte[PAGES * PAGE];
        private final long[] pageInSlot = new long[PAGES];

        Store() throws IOException {
            file = FileChannel.open(
                    Files.createTempFile("nightshift", ".strings"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), 16 * PAGE));
            Arrays.fill(pageInSlot, -1);
        }

        ByteBuffer read(long position, int length) throws IOException {
            ByteBuffer bytes = ByteBuffer.allocate(length);
            while (bytes.hasRemaining()) {
                long at = position + bytes.position();
                int offset = (int) (at % PAGE);
                bytes.put(pages, slotOf(at / PAGE) * PAGE + offset, Math.min(bytes.remaining(), PAGE - offset));
            }
            return bytes.flip();
        }

        private int slotOf(long page) throws IOException {
            int slot = (int) (page % PAGES);
            if (pageInSlot[slot] != page) {
                out.flush();
                ByteBuffer into = ByteBuffer.wrap(pages, slot * PAGE, PAGE).slice();
                int read = 0;
                while (into.hasRemaining() && read >= 0) {
                    read = file.read(into, page * PAGE + into.position());
                }
                pageInSlot[slot] = page;
            }
            return slot;
        }
    }

    void add(String text) throws IOException {
        if (heldSize < MEMORY) {
            held.add(text);
            heldSize += OVERHEAD + 2L * text.length();
            return;
        }
        if (texts == null || ends == null) {
            texts = new Store();
            ends = new Store();
            ends.out.writeLong(0);
        }
        ByteBuffer bytes = ByteBuffer.allocate(2 * text.length());
        bytes.asCharBuffer().put(text);
        texts.out.write(bytes.array());
        storedBytes += bytes.capacity();
        ends.out.writeLong(storedBytes);
        stored++;
    }

    String get(int index) throws IOException {
        if (index < 0 || index >= held.size() + stored) {
            throw new IOException("a cell refers to a text that the workbook lacks");
        } else if (index < held.size()) {
            return held.get(index);
        }
        ByteBuffer range = requireNonNull(ends).read((long) (index - held.size()) * Long.BYTES, 2 * Long.BYTES);
        long start = range.getLong();
        return requireNonNull(texts)
                .read(start, (int) (range.getLong() - start))
                .asCharBuffer()
                .toString();
    }

    @Override
    public void close() throws IOException {
        if (texts != null && ends != null) {
            texts.file.close();
            ends.file.close();
        }
    }
}
