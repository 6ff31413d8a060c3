package io.nightshift.benchmark.spring;

import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.ApplicationRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;

/** Launches the hello job again and again, on the calling thread. */
@Configuration(proxyBeanMethods = false)
@Profile("launches")
class Launches {
    @Bean
    ApplicationRunner launcher(JobOperator operator, Job hello, @Value("${count}") int count) {
        return arguments -> {
            String round = arguments.getNonOptionArgs().get(0);
            for (int i = 0; i < count; i++) {
                operator.start(
                        hello,
                        new JobParametersBuilder()
                                .addString("number", round + "." + i)
                                .toJobParameters());
            }
        };
    }
}
