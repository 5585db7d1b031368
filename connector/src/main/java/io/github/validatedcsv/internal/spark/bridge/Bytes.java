package io.github.validatedcsv.internal.spark.bridge;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.lang3.SerializationUtils;

/** The one encoding of our own values on their way through Spark's serializers. */
public final class Bytes {
  private Bytes() {}

  public static byte[] of(Object value) {
    return SerializationUtils.serialize((Serializable) value);
  }

  /** For values of which a job returns so many that they could exceed its limit on results. */
  public static byte[] deflated(Serializable value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream deflating = new DeflaterOutputStream(bytes)) {
      deflating.write(of(value));
    } catch (IOException impossible) {
      throw new IllegalStateException(impossible);
    }
    return bytes.toByteArray();
  }

  public static <T> T inflated(Class<T> type, byte[] bytes) {
    return read(
        type, new BufferedInputStream(new InflaterInputStream(new ByteArrayInputStream(bytes))));
  }

  public static <T> T to(Class<T> type, byte[] bytes) {
    return read(type, new ByteArrayInputStream(bytes));
  }

  /** Reading from here resolves classes with this jar's loader, which a library may not see. */
  private static <T> T read(Class<T> type, InputStream bytes) {
    try (ObjectInputStream objects = new ObjectInputStream(bytes)) {
      return type.cast(objects.readObject());
    } catch (IOException | ClassNotFoundException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
