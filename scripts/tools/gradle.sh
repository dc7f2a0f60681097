# Gradle, and a Gradle home that holds all that project/build.gradle needs offline. Needs micromamba and a JDK, 17 or later.
micromamba create --yes --quiet --no-deps --prefix "$PREFIX/env" --override-channels --channel conda-forge gradle=9.3.1
mkdir bin
ln -s ../env/bin/gradle bin/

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
../bin/gradle --quiet --no-daemon --gradle-user-home "$PREFIX/home/.gradle" test
