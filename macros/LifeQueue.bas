' Takes commands one at a time, in order, and gives each to the player or plays it in VBA.
' A command waits in the queue while Calc is calculating, or while a dialog holds up the one before.
' A request is `verb|arguments`, with `N:` before it for any board but the first.
' The timers start here. LifePlayer and LifeRunning, which this module calls, never call back.
Option Explicit
Option Private Module

Private Const LONGEST_PAUSE As Double = 0.1
Private Const WATCHDOG_SECONDS As Long = 2
Private Const SLOTS As Long = 1024

' A ring of commands: each one's workbook, its request, and whether VBA is to play it even if
' Python could be started.
Private books(0 To SLOTS - 1) As Object, requests(0 To SLOTS - 1) As String
Private forVba(0 To SLOTS - 1) As Boolean, added As Long, played As Long
Private serving As Boolean, patientUntil As Date, servedAt As Double

' When the timer is due, or 0, and the macro that it runs; how often it has been set; and which
' call of it is drawing frames.
Private armedFor As Date, armedMacro As String, timesArmed As Long, latestTick As Long

Public Sub LifePost(ByVal book As Object, ByVal request As String)
    LifeListen
    If Not LifeHandedOver(book, request) Then LifeEnqueue book, request, False
End Sub

Public Sub LifeEnqueue(ByVal book As Object, ByVal request As String, ByVal alone As Boolean)
    Add book, request, alone
    Serve False
End Sub

Public Function LifeIsServing() As Boolean
    LifeIsServing = serving
End Function

' Run by the timer. In Calc it draws one frame. Excel's timer counts whole seconds, so there it
' goes on until Stop, until the user is at work, or until a later call has taken over.
Public Sub LifeTick()
    Dim tick As Long, pause As Double
    LifeUndisturbed
    armedFor = 0
    latestTick = latestTick + 1
    tick = latestTick
    If LifeInCalc() Then
        Serve True
        Exit Sub
    End If
    On Error GoTo Interrupted
    Application.EnableCancelKey = xlErrorHandler
    Do
        If LifeUserIsBusy() Then Exit Do
        pause = Serve(True)
        Application.EnableCancelKey = xlErrorHandler
        If pause > 0 Then LifeNap
        DoEvents
    Loop While LifeIsRunning() And tick = latestTick
    GoTo Finish
Interrupted:
    If Err.Number = ESCAPE And LifeIsRunning() Then Add LifeRunningBook(), LifeRunRequest("stop"), True
    Resume Finish
Finish:
    On Error Resume Next
    Application.EnableCancelKey = xlDisabled
    If tick = latestTick Then Serve False
End Sub

' Run by the timer, some seconds after a command was sent to the player.
Public Sub LifeCheckPlayer()
    Dim book As Object
    LifeUndisturbed
    If LifeInCalc() Then LifeShowScreen False
    Set book = LifeUnansweredBook()
    If book Is Nothing Then Exit Sub
    TakeBack book
    Serve False
End Sub

' Excel would reopen a closed workbook to run its timer.
Public Sub LifeDisarm()
    If LifeIsRunning() Then Exit Sub
    CancelTimer
End Sub

Private Sub Add(ByVal book As Object, ByVal request As String, ByVal alone As Boolean)
    Dim slot As Long
    If added - played >= SLOTS Then Exit Sub
    added = added + 1
    slot = added Mod SLOTS
    Set books(slot) = book
    forVba(slot) = alone
    requests(slot) = request
End Sub

' Has VBA play the commands that no player will fetch.
Private Sub TakeBack(ByVal book As Object)
    Dim request As Variant
    For Each request In Split(LifeUnfetched(book), vbLf)
        If request <> "" Then Add book, CStr(request), True
    Next request
End Sub

' Plays what is waiting, and then, if asked, a frame. What cannot be done yet is left to the timer.
' Returns the seconds until there is more to do.
Private Function Serve(ByVal withFrame As Boolean) As Double
    Dim slot As Long, pause As Double
    pause = LONGEST_PAUSE / 5
    Serve = pause
    If serving Then Exit Function
    serving = True
    If LifeInCalc() Then servedAt = LifeClock()
    On Error GoTo Failed
    If Not LifeInCalc() Then Application.EnableCancelKey = xlErrorHandler
    If withFrame And LifePlayerHasCome() Then
        Add LifeRunningBook(), LifeRunRequest("run"), False
        LifeEndRun ""
    End If
    Do While played < added
        slot = (played + 1) Mod SLOTS
        If Not Dispatched(books(slot), requests(slot), forVba(slot)) Then Exit Do
        Set books(slot) = Nothing
        played = played + 1
    Loop
    If played = added And Not LifeMayBeCalculating() Then
        If withFrame And LifeIsRunning() Then pause = LifeFrame() Else pause = 0
    End If
    GoTo Finish
Failed:
    If Err.Number = ESCAPE And LifeIsRunning() Then Add LifeRunningBook(), LifeRunRequest("stop"), True
    Resume Finish
Finish:
    serving = False
    Serve = pause
    If played < added Or LifeIsRunning() Then
        Arm pause, withFrame
    Else
        CancelTimer
    End If
End Function

' False if the command has to wait.
Private Function Dispatched(ByVal book As Object, ByVal request As String, ByVal alone As Boolean) As Boolean
    Dim n As Long
    Dispatched = True
    On Error GoTo Closed
    If Left(request, 5) = "ctrl|" Then
        Dispatched = Not MustWaitForPlayer(book)
        If Not Dispatched Then Exit Function
        request = LifeRetraced(book, request = "ctrl|y")
        If request = "" Then Exit Function
    End If
    n = 1
    If Val(request) > 0 Then
        n = Val(request)
        request = Mid(request, InStr(request, ":") + 1)
    End If
    LifeNoteEdits book
    If LifeIsForPython(book, Split(request & "|", "|")(0), alone) Then
        LifeEndRunIn book
        If Not LifeSend(book, n, request) Then TakeBack book
    ElseIf LifeMayBeCalculating() Then
        Dispatched = False
    Else
        Play book, n, request
    End If
Closed:
End Function

' What Ctrl+Z means depends on the commands before it. A killed player is not waited for long.
Private Function MustWaitForPlayer(ByVal book As Object) As Boolean
    If patientUntil = 0 Then patientUntil = Now + TimeSerial(0, 0, 8)
    If LifeInCalc() And Now < patientUntil Then MustWaitForPlayer = LifePlayerIsBehind(book)
    If Not MustWaitForPlayer Then patientUntil = 0
End Function

' Plays `verb|arguments` on board n. What goes wrong ends Run, and is told on the sheet.
Private Sub Play(ByVal book As Object, ByVal n As Long, ByVal request As String)
    Dim problem As String
    If LifeWarnedOfDeletion(book, n) Then Exit Sub
    On Error GoTo Failed
    LifeHold
    LifeClaim book, True
    LifePerform book, n, Split(request, "|")(0), Mid(request, InStr(request & "|", "|") + 1)
    GoTo Finish
Failed:
    problem = LifeExplained(Err.Number, Err.Description)
    Resume Finish
Finish:
    On Error Resume Next
    LifeIgnoreEscape
    LifeFlush
    If problem <> "" Then LifeEndRunWith book, n, problem
    If Not LifeIsRunningIn(book) Then LifeClaim book, False
    LifeRelease book, n, False
End Sub

' While Excel's loop draws frames, the timer only guards against that loop being ended.
' Calc 25.2 takes the time only as a Double.
' Calc drops a timer that has the same time as the one that is running.
Private Sub Arm(ByVal seconds As Double, ByVal inLoop As Boolean)
    On Error GoTo Refused
    If LifeInCalc() Then
        If armedFor <> 0 And Now < armedFor + 2 / 86400# Then Exit Sub
        timesArmed = (timesArmed + 1) Mod 50
        seconds = IIf(seconds > LONGEST_PAUSE, LONGEST_PAUSE, seconds)
        ' Calc hears a player, and draws its own parts, only when it is idle.
        If Not LifeIsHurrying() Then seconds = seconds + 0.002 + Abs(LifeClock() - servedAt) / 8
        seconds = seconds + (timesArmed + 1) / 100000#
    Else
        If inLoop And armedFor > Now Then Exit Sub
        CancelTimer
        seconds = IIf(inLoop, WATCHDOG_SECONDS, IIf(LifeUserIsBusy(), 1, 0))
    End If
    armedFor = LifeSoon(seconds)
    armedMacro = LifeMacro("LifeTick")
    Application.OnTime CDbl(armedFor), armedMacro
    Exit Sub
Refused:
    armedFor = 0
End Sub

Private Sub CancelTimer()
    If armedFor = 0 Then Exit Sub
    On Error Resume Next
    Application.OnTime CDbl(armedFor), armedMacro, , False
    armedFor = 0
End Sub
