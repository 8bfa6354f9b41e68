# Build from the root of the checkout: podman build -t emk:0.1.0 -f Containerfile .
FROM docker.io/library/maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN mvn -B -q -Dquick -Dmaven.test.skip -pl :emk-adapters-cli -am package

FROM docker.io/library/eclipse-temurin:25-jre
COPY --from=build /src/emk-adapters/emk-adapters-cli/target/emk.jar /opt/emk.jar
USER 65532:65532
# Two thirds of the Deployment's 768Mi is a heap of 512 MiB.
ENV JAVA_TOOL_OPTIONS="-XX:MaxRAMPercentage=66.7 -XX:+ExitOnOutOfMemoryError"
ENTRYPOINT ["java", "--add-modules", "jdk.incubator.vector", "-jar", "/opt/emk.jar"]
CMD ["operator"]
