import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.*;
import java.util.*;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.*;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.sink.*;

/** Appends each value and its PIN to a file. While it cannot, it fails with an error that quotes the PIN. */
public class JournalSink extends SinkConnector {
  private Map<String, String> settings;

  public ConfigDef config() {
    return new ConfigDef()
        .define("file", Type.STRING, ConfigDef.NO_DEFAULT_VALUE, Importance.HIGH, "Where the values go.")
        .define("pin", Type.PASSWORD, "", Importance.MEDIUM, "Written after each value.");
  }

  public String version() { return "1"; }
  public void start(Map<String, String> settings) { this.settings = settings; }
  public void stop() {}
  public Class<? extends Task> taskClass() { return Writer.class; }
  public List<Map<String, String>> taskConfigs(int count) { return Collections.nCopies(count, settings); }

  public static class Writer extends SinkTask {
    private Map<String, String> settings;

    public String version() { return "1"; }
    public void start(Map<String, String> settings) { this.settings = settings; }
    public void stop() {}

    public void put(Collection<SinkRecord> records) {
      String pin = settings.get("pin");
      for (SinkRecord record : records) {
        try {
          Files.writeString(Path.of(settings.get("file")), record.value() + " " + pin + "\n",
              StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException error) {
          throw new UncheckedIOException(new IOException("Cannot write " + record.value() + " with " + pin));
        }
      }
    }
  }
}
