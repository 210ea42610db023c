import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/** For cluster mode, which runs no Python. Arguments: a file for the results, then pairs of a question and a text. */
public class Job {
    static String arrival(String name) throws Exception {
        if (name.endsWith(".jar")) {
            ClassLoader loader = Thread.currentThread().getContextClassLoader();
            return Class.forName(name.replace(".jar", ""), true, loader).getName();
        }
        File file = new File(SparkFiles.get(name));
        return file.isDirectory() ? String.join(",", file.list()) : Files.readString(file.toPath());
    }

    static String answer(SparkSession spark, String question, String text) throws Exception {
        JavaSparkContext context = new JavaSparkContext(spark.sparkContext());
        switch (question) {
            case "driver": return arrival(text);
            case "executor": return context.parallelize(List.of(text), 1).map(Job::arrival).first();
            case "list": return spark.read().text(text).inputFiles()[0];
            case "read": return spark.read().text(text).first().getString(0);
            case "qualify":
                var path = new org.apache.hadoop.fs.Path(text);
                String qualified = path.getFileSystem(context.hadoopConfiguration()).makeQualified(path).toString();
                return qualified.replace(System.getProperty("user.dir"), "/DRIVER_FOLDER");
            default: throw new AssertionError(question);
        }
    }

    public static void main(String[] words) throws Exception {
        SparkSession spark = SparkSession.builder().getOrCreate();
        List<String> results = new ArrayList<>();
        for (int i = 1; i < words.length; i += 2) {
            try {
                results.add("value " + answer(spark, words[i], words[i + 1]));
            } catch (Exception error) {
                results.add("error " + error.toString().lines().findFirst().get());
            }
        }
        Files.write(Path.of(words[0]), results);
        spark.stop();
    }
}
