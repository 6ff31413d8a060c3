package io.nightshift.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightshift.item.ItemProcessor;
import jakarta.batch.api.BatchProperty;
import jakarta.batch.runtime.context.JobContext;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarOutputStream;
import java.util.zip.ZipEntry;

/** A user's application in small, so that the archive holds what beans and entities need. Only training sees it. */
final class TrainingApplication {
    static final String JOB = "raise-fees";

    private static final String XML = """
            <job id="raise-fees" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
              <step id="raise">
                <chunk>
                  <reader ref="jpaReader"><properties><property name="type" value="%s"/></properties></reader>
                  <processor ref="raise"><properties><property name="by" value="1"/></properties></processor>
                  <writer ref="jpaWriter"/>
                </chunk>
              </step>
            </job>
            """.formatted(Member.class.getName());

    private TrainingApplication() {}

    static void writeJar(Path file) throws IOException {
        try (var jar = new JarOutputStream(Files.newOutputStream(file))) {
            jar.putNextEntry(new ZipEntry("META-INF/beans.xml"));
            jar.putNextEntry(new ZipEntry("META-INF/batch-jobs/" + JOB + ".xml"));
            jar.write(XML.getBytes(UTF_8));
            for (Class<?> type : List.of(Member.class, Fees.class, Raise.class)) {
                String name = type.getName().replace('.', '/') + ".class";
                jar.putNextEntry(new ZipEntry(name));
                try (InputStream in = Objects.requireNonNull(type.getResourceAsStream("/" + name))) {
                    in.transferTo(jar);
                }
            }
        }
    }

    @Entity(name = "member")
    static class Member {
        @Id
        long id;

        String name;
        LocalDate joined;
        BigDecimal fee;
    }

    @ApplicationScoped
    static class Fees {
        @Transactional
        BigDecimal raised(BigDecimal fee, String by) {
            return fee.add(new BigDecimal(by));
        }
    }

    @Named("raise")
    @Dependent
    static class Raise implements ItemProcessor<Member, Member> {
        @Inject
        Fees fees;

        @Inject
        JobContext job;

        @Inject
        @BatchProperty
        String by;

        @Override
        public Member process(Member member) {
            member.name = job.getJobName();
            member.fee = fees.raised(member.fee, by);
            return member;
        }
    }
}
