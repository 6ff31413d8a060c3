package io.nightshift.se.internal;

import com.arjuna.ats.arjuna.common.CoordinatorEnvironmentBean;
import com.arjuna.ats.arjuna.common.CoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.CoreEnvironmentBeanException;
import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.internal.arjuna.objectstore.VolatileStore;
import com.arjuna.ats.jta.common.JTAEnvironmentBean;
import com.arjuna.ats.jta.common.jtaPropertyManager;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import com.arjuna.common.util.propertyservice.PropertiesFactory;
import com.arjuna.common.util.propertyservice.PropertiesFactoryStax;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.UserTransaction;
import java.util.Properties;

/** The JVM's transaction manager. Each transaction has one local resource, so it needs no log, port or recovery. */
final class Narayana {
    static final TransactionManager MANAGER;
    static final UserTransaction USER_TRANSACTION;
    static final TransactionSynchronizationRegistry REGISTRY;

    static {
        PropertiesFactory.setDelegatePropertiesFactory(new PropertiesFactoryStax() {
            @Override
            public Properties getDefaultProperties() {
                return System.getProperties();
            }
        });
        CoreEnvironmentBean core = arjPropertyManager.getCoreEnvironmentBean();
        try {
            core.setNodeIdentifier("nightshift");
        } catch (CoreEnvironmentBeanException e) {
            throw new IllegalStateException(e);
        }
        // The default way to number the process opens a socket.
        core.setProcessImplementation(() -> (int) ProcessHandle.current().pid());
        CoordinatorEnvironmentBean coordinator = arjPropertyManager.getCoordinatorEnvironmentBean();
        coordinator.setTransactionStatusManagerEnable(false);
        coordinator.setDefaultTimeout(0);
        for (String store : new String[] {null, "stateStore", "communicationStore"}) {
            BeanPopulator.getNamedInstance(ObjectStoreEnvironmentBean.class, store)
                    .setObjectStoreType(VolatileStore.class.getName());
        }
        arjPropertyManager.getObjectStoreEnvironmentBean().setObjectStoreType(VolatileStore.class.getName());
        JTAEnvironmentBean jta = jtaPropertyManager.getJTAEnvironmentBean();
        jta.setLastResourceOptimisationInterface(org.jboss.tm.LastResource.class);
        MANAGER = jta.getTransactionManager();
        USER_TRANSACTION = jta.getUserTransaction();
        REGISTRY = jta.getTransactionSynchronizationRegistry();
    }

    private Narayana() {}
}
