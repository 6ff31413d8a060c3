package io.nightshift.benchmark.spring;

import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.core.step.tasklet.Tasklet;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.transaction.PlatformTransactionManager;

@Configuration(proxyBeanMethods = false)
@Profile({"hello", "launches"})
class HelloJob {
    @Bean
    Job hello(JobRepository repository, PlatformTransactionManager transactions) {
        Tasklet greeting = (contribution, context) -> {
            System.out.println("Hello");
            return RepeatStatus.FINISHED;
        };
        var step = new StepBuilder("greet", repository)
                .tasklet(greeting, transactions)
                .build();
        return new JobBuilder("hello", repository).start(step).build();
    }
}
