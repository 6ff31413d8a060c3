package io.nightshift.benchmark.spring.jpa;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.Map;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.batch.infrastructure.item.database.JpaItemWriter;
import org.springframework.batch.infrastructure.item.database.builder.JpaCursorItemReaderBuilder;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.transaction.PlatformTransactionManager;

/** The stock cursor reader and writer, with Hibernate's batching. The prefetch spares each merge its SELECT. */
@Configuration(proxyBeanMethods = false)
@Profile("entities")
class BillingJob {
    @Bean
    Job billing(
            JobRepository repository,
            PlatformTransactionManager transactions,
            EntityManagerFactory factory,
            @Value("${chunk}") int chunk,
            @Value("${prefetch:false}") boolean prefetch) {
        var reader = new JpaCursorItemReaderBuilder<Customer>()
                .name("customers")
                .entityManagerFactory(factory)
                .queryString("select c from Customer c order by c.id")
                .hintValues(Map.of("org.hibernate.fetchSize", chunk, "org.hibernate.readOnly", true))
                .build();
        var writer = new JpaItemWriter<Customer>(factory);
        var step = new StepBuilder("bill", repository)
                .<Customer, Customer>chunk(chunk)
                .transactionManager(transactions)
                .reader(reader)
                .processor(Customer::bill)
                .writer(prefetch ? prefetching(writer, factory) : writer)
                .build();
        return new JobBuilder("billing", repository).start(step).build();
    }

    private static ItemWriter<Customer> prefetching(ItemWriter<Customer> writer, EntityManagerFactory factory) {
        EntityManager entities = SharedEntityManagerCreator.createSharedEntityManager(factory);
        return chunk -> {
            entities.createQuery("select c from Customer c where c.id in :ids", Customer.class)
                    .setParameter(
                            "ids",
                            chunk.getItems().stream()
                                    .map(customer -> customer.id)
                                    .toList())
                    .getResultList();
            writer.write(chunk);
        };
    }
}
