import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Properties;

/** The Kafka settings that the test gave this program. */
final class Settings {
  static Properties load() {
    var properties = new Properties();
    try {
      properties.load(new StringReader(System.getenv("PROPERTIES")));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
    return properties;
  }
}
