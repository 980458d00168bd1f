<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lowtide</groupId>
    <artifactId>lowtide-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>lowtide-emulator</artifactId>
  <description>Runs R600 and SI machine code.</description>

  <dependencies>
    <dependency>
      <groupId>org.graalvm.truffle</groupId>
      <artifactId>truffle-api</artifactId>
      <version>${graal.version}</version>
    </dependency>
  </dependencies>
</project>
