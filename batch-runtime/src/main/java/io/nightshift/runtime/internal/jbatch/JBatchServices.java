package io.nightshift.runtime.internal.jbatch;

import com.ibm.jbatch.spi.BatchSPIManager;
import com.ibm.jbatch.spi.services.IBatchArtifactFactory;
import com.ibm.jbatch.spi.services.IBatchConfig;
import com.ibm.jbatch.spi.services.IBatchServiceBase;
import com.ibm.jbatch.spi.services.IJobXMLLoaderService;
import com.ibm.jbatch.spi.services.ITransactionManagementService;
import com.ibm.jbatch.spi.services.TransactionManagerAdapter;
import io.nightshift.runtime.internal.artifact.ArtifactLoader;
import io.nightshift.runtime.internal.execution.Scope;
import jakarta.batch.runtime.context.StepContext;
import java.util.Properties;

/** Puts Nightshift's services in the place of JBatch's own. */
public final class JBatchServices {
    private JBatchServices() {}

    public static void register() {
        var services = new Properties();
        services.setProperty("BATCH_KERNEL_SERVICE", Kernel.class.getName());
        services.setProperty("PERSISTENCE_MANAGEMENT_SERVICE", PersistenceService.class.getName());
        services.setProperty("TRANSACTION_SERVICE", Transactions.class.getName());
        services.setProperty("DELEGATING_JOBXML_LOADER_SERVICE", JobNames.class.getName());
        services.setProperty("DELEGATING_ARTIFACT_FACTORY_SERVICE", ArtifactService.class.getName());
        BatchSPIManager.getInstance().registerBatchContainerOverrideProperties(services);
    }

    /** A service without state of its own, so it does not matter that JBatch may make two and never shuts one down. */
    public abstract static class Stateless implements IBatchServiceBase {
        @Override
        public final void init(IBatchConfig config) {}

        @Override
        public final void shutdown() {}
    }

    /** Gives each step its transaction. */
    public static final class Transactions extends Stateless implements ITransactionManagementService {
        @Override
        public TransactionManagerAdapter getTransactionManager(StepContext step) {
            return Scope.current().requireStep().transaction();
        }
    }

    /** Hands the name through in place of the XML: the kernel looks the job up, parsed and cached. */
    public static final class JobNames extends Stateless implements IJobXMLLoaderService {
        @Override
        public String loadJSL(String name) {
            return name;
        }
    }

    /** Makes artifacts. */
    public static final class ArtifactService extends Stateless implements IBatchArtifactFactory {
        @Override
        public Object load(String ref) {
            return ArtifactLoader.load(ref);
        }
    }
}
