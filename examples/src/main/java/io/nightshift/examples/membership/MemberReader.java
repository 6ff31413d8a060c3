package io.nightshift.examples.membership;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.persistence.EntityManager;
import java.util.List;

/** Reads the members who have not withdrawn. */
@Named
@Dependent
public class MemberReader extends KeysetReader<Member> {

    @Inject
    EntityManager entities;

    @Override
    List<Member> pageAfter(long key) {
        return entities.createQuery(
                        "select m from Member m where m.id > :key and m.status <> :gone order by m.id", Member.class)
                .setParameter("key", key)
                .setParameter("gone", Member.Status.WITHDRAWN)
                .setMaxResults(PAGE_SIZE)
                .getResultList();
    }

    @Override
    long keyOf(Member member) {
        return member.id();
    }
}
