@echo off
rem Runs Nightshift in the caller's directory.
rem
rem   JAVA_HOME              the JDK; default: the java on the PATH
rem   NIGHTSHIFT_JAVA_OPTS   more JVM options, separated by spaces
setlocal DisableDelayedExpansion

rem Looked up here, because cmd would prefer a java.exe in the current directory.
for %%j in (java.exe) do set "_java=%%~$PATH:j"
if defined JAVA_HOME set "_java=%JAVA_HOME:"=%\bin\java.exe"
if not exist "%_java%" (
  echo Cannot find java. Install a JDK 25 or newer, or correct JAVA_HOME.>&2
  exit /b 1
)

rem The JVM refuses to start with two collectors, so ours gives way.
set "_collector="
set | findstr /b /i "NIGHTSHIFT_JAVA_OPTS= JDK_JAVA_OPTIONS= JAVA_TOOL_OPTIONS=" | findstr /l "+UseG1GC +UseParallelGC +UseZGC +UseShenandoahGC" >nul && set "_collector=-XX:-UseSerialGC"

"%_java%" "@%~dp0..\lib\jvm.options" %_collector% %NIGHTSHIFT_JAVA_OPTS% -jar "%~dp0..\lib\nightshift.jar" %*
exit /b %ERRORLEVEL%
