package io.nightshift.examples.membership;

import io.nightshift.context.StepScoped;
import io.nightshift.item.ItemProcessor;
import io.nightshift.parameter.JobParameters;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** A year without a visit makes a member dormant, and a visit active again. Filters out those who stay as they are. */
@Named
@StepScoped
public class StatusProcessor implements ItemProcessor<Member, Member> {

    @Inject
    JobParameters parameters;

    @Override
    public @Nullable Member process(Member member) {
        LocalDate date = parameters.getDate("date");
        Member.Status due =
                member.lastVisit().isAfter(date.minusYears(1)) ? Member.Status.ACTIVE : Member.Status.DORMANT;
        if (member.status() == due || member.statusSince().isAfter(date)) {
            return null;
        }
        member.changeStatus(due, date);
        return member;
    }
}
