package io.nightshift.examples.membership;

import io.nightshift.item.ItemWriter;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.persistence.EntityManager;
import java.util.List;

/** Stores changed members. */
@Named
@Dependent
public class MemberWriter implements ItemWriter<Member> {

    @Inject
    EntityManager entities;

    @Override
    public void write(List<? extends Member> members) {
        members.forEach(entities::merge);
        // Flush now, so that a conflict fails this write and not the commit.
        entities.flush();
    }
}
