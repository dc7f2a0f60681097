# A project with the Gradle wrapper, and a Gradle home that holds all that it needs offline. Needs micromamba and JDK 17.
micromamba create --yes --quiet --no-deps --prefix "$PREFIX/env" --override-channels --channel conda-forge gradle=9.3.1
jar --create --no-manifest --no-compress --file gradle-bin.zip -C env/share gradle-9.3.1

mkdir -p project/src/test/java
cd project
echo "rootProject.name = 'prices'" > settings.gradle
cat > build.gradle <<'GRADLE'
plugins { id 'java' }
repositories { mavenCentral() }
dependencies { testImplementation 'junit:junit:4.13.2' }
test { testLogging { exceptionFormat = 'full' } }
GRADLE
echo 'public class WarmTest { @org.junit.Test public void warm() {} }' > src/test/java/WarmTest.java
export GRADLE_USER_HOME="$PREFIX/home/.gradle"
../env/bin/gradle --quiet --no-daemon wrapper --gradle-distribution-url "file://$PREFIX/gradle-bin.zip"
./gradlew --quiet --no-daemon test >/dev/null
rm -r ../env ../gradle-bin.zip
