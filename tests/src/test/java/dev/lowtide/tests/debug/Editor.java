package dev.lowtide.tests.debug;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A client of the Debug Adapter Protocol. */
final class Editor implements Closeable {
  private static final int PATIENCE_MILLISECONDS = 120_000;

  private final Socket socket;
  private final InputStream in;
  private final List<JsonObject> unread = new ArrayList<>();
  private int sequence;

  Editor(int port) throws IOException {
    socket = new Socket(InetAddress.ofLiteral("127.0.0.1"), port);
    socket.setSoTimeout(PATIENCE_MILLISECONDS);
    in = new BufferedInputStream(socket.getInputStream());
  }

  /** Sends a request, whose arguments are lenient JSON, and gives the body of the response. */
  JsonObject ask(String command, String arguments) throws IOException {
    var request = new JsonObject();
    request.addProperty("seq", ++sequence);
    request.addProperty("type", "request");
    request.addProperty("command", command);
    request.add("arguments", JsonParser.parseString(arguments));
    byte[] body = request.toString().getBytes(StandardCharsets.UTF_8);
    socket
        .getOutputStream()
        .write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
    socket.getOutputStream().write(body);
    JsonObject response = await("request_seq", Integer.toString(sequence));
    assertTrue(response.get("success").getAsBoolean(), response.toString());
    return response.getAsJsonObject("body");
  }

  JsonObject event(String name) throws IOException {
    return await("event", name).getAsJsonObject("body");
  }

  private JsonObject await(String member, String value) throws IOException {
    for (int i = 0; ; i++) {
      if (i == unread.size()) {
        unread.add(read());
      }
      if (unread.get(i).has(member) && unread.get(i).get(member).getAsString().equals(value)) {
        return unread.remove(i);
      }
    }
  }

  private JsonObject read() throws IOException {
    var header = new StringBuilder();
    while (!header.toString().endsWith("\r\n\r\n")) {
      int next = in.read();
      assertTrue(next >= 0, "the server has hung up after " + unread);
      header.append((char) next);
    }
    byte[] body = in.readNBytes(Integer.parseInt(header.toString().replaceAll("\\D", "")));
    return JsonParser.parseString(new String(body, StandardCharsets.UTF_8)).getAsJsonObject();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
