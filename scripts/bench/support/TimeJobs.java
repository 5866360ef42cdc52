import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.table.api.TableEnvironment;

/**
 * Times SQL jobs on real Flink, one after another in one JVM.
 *
 * <p>Usage: {@code run TimeJobs.java JOBS.json}, where the file holds {@code [{settings,
 * statements}]} and each job's last statement starts it. Prints each job's milliseconds, as JSON.
 */
public class TimeJobs {
    public static void main(String[] args) throws Exception {
        System.setProperty("log4j2.level", "OFF");
        Configuration config = new Configuration();
        for (String key : List.of("rest.address", "rest.bind-address", "jobmanager.rpc.address",
                "jobmanager.bind-host", "taskmanager.host", "taskmanager.bind-host")) {
            config.setString(key, "127.0.0.1");
        }
        config.setString("rest.bind-port", "0");
        var setup = new MiniClusterConfiguration.Builder().setConfiguration(config).setNumSlotsPerTaskManager(2);

        List<Long> millis = new ArrayList<>();
        try (MiniCluster cluster = new MiniCluster(setup.build())) {
            cluster.start();
            config.setString("rest.port", "" + cluster.getRestAddress().get().getPort());
            config.setString("execution.target", "remote");
            config.setString("pipeline.object-reuse", "true");
            config.setString("table.local-time-zone", "UTC");
            for (JsonNode job : new ObjectMapper().readTree(new File(args[0]))) {
                Configuration own = config.clone();
                job.get("settings").fields().forEachRemaining(it -> own.setString(it.getKey(), it.getValue().asText()));
                millis.add(runningTime(cluster, submit(own, job.get("statements"))));
            }
        }
        System.out.println(millis);
        System.exit(0);
    }

    static JobID submit(Configuration config, JsonNode statements) {
        TableEnvironment tables = TableEnvironment.create(config);
        int last = statements.size() - 1;
        for (int i = 0; i < last; i++) tables.executeSql(statements.get(i).asText());
        return tables.executeSql(statements.get(last).asText()).getJobClient().orElseThrow().getJobID();
    }

    /** From the first task that runs to the last that finishes, so without planning and deployment. */
    static long runningTime(MiniCluster cluster, JobID job) throws Exception {
        cluster.requestJobResult(job).get().toJobExecutionResult(TimeJobs.class.getClassLoader());
        long start = Long.MAX_VALUE, end = 0;
        for (var task : cluster.getArchivedExecutionGraph(job).get().getAllExecutionVertices()) {
            start = Math.min(start, task.getStateTimestamp(ExecutionState.RUNNING));
            end = Math.max(end, task.getStateTimestamp(ExecutionState.FINISHED));
        }
        return end - start;
    }
}
